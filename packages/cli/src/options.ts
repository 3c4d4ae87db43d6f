import { type GlobalSeed, parseSeed } from "@seedpath/core";
import { InvalidArgumentError, Option } from "commander";

/** A parser for flags that take a whole number within limits. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^(0|[1-9][0-9]*)$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

export function seedOption(description: string): Option {
  const parse = (text: string): GlobalSeed => parseSeed(text);
  return new Option("--seed <integer>", description).argParser(parse);
}

export function schemeOption(): Option {
  return new Option("--scheme <name>", "classic gives MASEval's 31-bit seeds, and wide gives 53-bit seeds")
    .choices(["classic", "wide"])
    .default("classic");
}

/** A parser for flags that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
