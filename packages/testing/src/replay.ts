import { relative, sep } from "node:path";
import { parseArgs } from "node:util";

/** Where the global set-up leaves the runner's flags that a worker cannot see. */
export const RUNNER_FLAGS = "SEEDPATH_RUNNER_FLAGS";

const LOADER_FLAGS = { import: null, require: "r", loader: null, conditions: "C", "env-file": null };

/** Mocha's flags that decide how a test loads and ends. */
export const MOCHA_FLAGS = { config: null, package: null, require: "r", file: null, ui: "u", timeout: "t" };

/**
 * A regular expression for `text`, on one line and without a backslash or `#`: TAP reporters escape those, and the
 * pasted command would then select nothing. What cannot be written without them matches any character.
 */
export function patternOf(text: string): string {
  return text.replace(/[$()*+.?[{|}]|[\\^#\p{C}\p{Zl}\p{Zp}]/gu, (character) =>
    "$()*+.?[{|}".includes(character) ? `[${character}]` : "[^]".repeat(character.length),
  );
}

/** Matches the titles as runners join them for their name filters. */
export function namePattern(titles: readonly string[], separator = " "): string {
  return `^${titles.map(patternOf).join(separator)}$`;
}

/** A path as an argument of a command that is run in the working folder. */
export function pathArgument(path: string): string {
  return relative(process.cwd(), path).replaceAll(sep, "/").replace(/^-/, "./-");
}

/** The flags among `args` that `names` lists, as `--name=value`. `names` maps each to its letter, if it has one. */
export function pickFlags(args: string[], names: Record<string, string | null>): string[] {
  const options = Object.fromEntries(
    Object.entries(names).map(([name, short]) => [name, { type: "string" as const, ...(short && { short }) }]),
  );
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const picked = tokens.flatMap((token) =>
    token.kind === "option" && Object.hasOwn(names, token.name) ? `--${token.name}=${token.value}` : [],
  );
  return [...new Set(picked)];
}

/** The flags that chose this run's configuration, when the global set-up has recorded them. */
export const runnerFlags = (): string[] => JSON.parse(process.env[RUNNER_FLAGS] ?? "[]");

/** The flags of this Node process that decide how files load. */
export function nodeFlags(): string[] {
  const features = process.execArgv.filter((flag) => /^--experimental-(?!loader$|test-coverage)/.test(flag));
  return [...new Set([...pickFlags(process.execArgv, LOADER_FLAGS), ...features])];
}
