// JSON that loses nothing of a number. A body in `providers` holds plain numbers, which `JSON.parse` would round or respell.

/** A string or a number. Strings are matched so that the digits inside them are passed over. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** The key of the object that stands for a number's text while the built-in functions have it. No case has such a key. */
const MARK = "\0number";
const MARKED = /\{\s*"\\u0000number": ?"(-?\d[\d.eE+-]*)"\s*\}/g;

const isLong = (token: string): boolean => /^-?[1-9]\d*$/.test(token) && !Number.isSafeInteger(Number(token));

const isRespelt = (token: string): boolean => !token.startsWith('"') && String(Number(token)) !== token;

function parseKeeping(text: string, isKept: (token: string) => boolean): unknown {
  // This comes first to refuse bad JSON, in which the search for tokens could take quadratic time.
  const plain: unknown = JSON.parse(text);
  const marked = text.replace(TOKEN, (token) => (isKept(token) ? JSON.stringify({ [MARK]: token }) : token));
  if (marked === text) return plain;
  return JSON.parse(marked, (_, value) => (isLong(value?.[MARK] ?? "") ? BigInt(value[MARK]) : value));
}

/** As `JSON.parse`, but a number that is written as digits alone and is beyond 2^53 - 1 becomes a bigint. */
export const parseExact = (text: string): unknown => parseKeeping(text, isLong);

/** The same, but a number such as `7.0` becomes an object that only `stringifyExact` can use, to write it as it was. */
export const parseSpelt = (text: string): unknown => parseKeeping(text, (token) => isLong(token) || isRespelt(token));

/** As `JSON.stringify`, but a bigint is written as a number. */
export function stringifyExact(value: unknown, indent?: number): string {
  const marked = JSON.stringify(
    value,
    (_, part) => (typeof part === "bigint" ? { [MARK]: String(part) } : part),
    indent,
  );
  return marked.replace(MARKED, "$1");
}

export function holdsBigint(value: unknown): boolean {
  return typeof value === "object" && value !== null
    ? Object.values(value).some(holdsBigint)
    : typeof value === "bigint";
}
