// The option `size`, which turns one draw into an array of draws, and the code that finds the options among a method's
// arguments.
import { checkNoMore, checkOptionNames, checkSize, repeat } from "../checks.js";

/** Options without a `size`, for a single draw. */
export type OneDraw = { size?: undefined };
/** Options with a `size`, for an array of that many draws. */
export type ManyDraws = { size: number };
type Options = OneDraw | ManyDraws | undefined;

/** A method's arguments: its parameters, of which the last may be left out, and then its options. */
export type Given = (number | Options)[];

/** The checked size, or undefined for a single draw. */
export function sizeOf(options: Options, method: string, known = ["size"]): number | undefined {
  if (options === undefined) return undefined;
  checkOptionNames(options, known, method);
  return options.size === undefined ? undefined : checkSize(options.size, "The size");
}

export function oneOrMany<T>(options: Options, method: string, draw: () => T, known?: string[]): T | T[] {
  const size = sizeOf(options, method, known);
  return size === undefined ? draw() : repeat(size, draw);
}

/** Like `oneOrMany`, for numbers. V8 stores them unboxed if this code sees no other type, which is twice as fast. */
export function numbers(options: Options, method: string, draw: () => number): number | number[] {
  const size = sizeOf(options, method);
  if (size === undefined) return draw();
  const values = new Array<number>(size);
  for (let index = 0; index < size; index++) values[index] = draw();
  return values;
}

export const isOptions = (value: unknown): value is OneDraw | ManyDraws =>
  typeof value === "object" && Object.prototype.toString.call(value) === "[object Object]";

/** The arguments by their roles. The caller checks the parameters' values. */
interface Arguments {
  first: number | undefined;
  second: number | undefined;
  options: Options;
}

/** The result is an object because taking an array apart costs more than a draw. */
function sorted(first: unknown, second: unknown, options: unknown): Arguments {
  return { first, second, options } as Arguments;
}

/** Finds the options of a method with two parameters. They may stand in the place of a parameter that is left out. */
export function twoParameters(
  method: string,
  first?: unknown,
  second?: unknown,
  third?: unknown,
  extra?: unknown,
): Arguments {
  checkNoMore(extra, method, "Its options must be the last argument.");
  if (third !== undefined || typeof second === "number") return sorted(first, second, third);
  if (isOptions(second)) return sorted(first, undefined, second);
  return second === undefined && isOptions(first)
    ? sorted(undefined, undefined, first)
    : sorted(first, second, undefined);
}

export function oneParameter(method: string, first?: unknown, options?: unknown, extra?: unknown): Arguments {
  return twoParameters(method, first, undefined, options, extra);
}
