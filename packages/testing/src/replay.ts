import { relative, sep } from "node:path";
import { parseArgs } from "node:util";
import { join, quote } from "shlex";

/** Where the global set-up leaves the runner's flags that a worker cannot see. */
export const RUNNER_FLAGS = "SEEDPATH_RUNNER_FLAGS";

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

/** One line for a POSIX shell. */
export function replayCommand(globalSeed: string, repetition: number, command: string[]): string {
  const { NODE_OPTIONS, INIT_CWD } = process.env;
  const line = [
    `SEEDPATH_SEED=${globalSeed}`,
    ...(repetition === 0 ? [] : [`SEEDPATH_REPETITION=${repetition}`]),
    ...(NODE_OPTIONS ? [`NODE_OPTIONS=${quote(NODE_OPTIONS)}`] : []),
    join(command),
  ].join(" ");
  // A package manager runs a script in its package's folder, while the user's shell stays in INIT_CWD.
  return INIT_CWD && INIT_CWD !== process.cwd() ? `(cd ${quote(process.cwd())} && ${line})` : line;
}
