export const EXIT_CHECK_FAILED = 1;
export const EXIT_BAD_INPUT = 2;
