/** Something that may spoil a run without stopping it. `code` is stable; the message is for people. */
export interface SeedWarning {
  code:
    | "seed-omitted"
    | "stray-seed"
    | "own-seed-kept"
    | "seed-shared"
    | "unfinished-reply"
    | "request-repeated"
    | "temperature-zero"
    | "fingerprint-changed"
    | "passed-through"
    | "not-recorded"
    | "not-refreshed"
    | "replayed-failure"
    | "replayed-other-order";
  message: string;
}

export type Warn = (warning: SeedWarning) => void;

const shown = new Set<string>();

/** A run makes thousands of similar calls, so each message is shown only once. */
export function warnOnConsole({ message }: SeedWarning): void {
  if (shown.has(message)) return;
  shown.add(message);
  console.warn(`seedpath: ${message}`);
}
