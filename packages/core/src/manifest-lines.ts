// Formats the lines of a manifest. The parts that many lines share are formatted once, because a plan may have millions
// of lines.
import type { ManifestRow } from "@seedpath/spec/types/manifest";
import type { Scheme } from "./schemes.js";

export interface TaskHeader {
  scheme: Scheme | "custom";
  globalSeed: number | string | null;
  taskId: string;
}

/** Compares two strings by code point. JavaScript's own order is by UTF-16 unit, which other languages do not share. */
export function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/**
 * Returns a function that writes these paths and their seeds as a JSON object, reading the seeds in order from index
 * `start`. The text is built by hand, because a JavaScript object would move paths such as "7" to the front.
 */
export function seedsFormatter(paths: string[]): (seeds: ArrayLike<number>, start: number) => string {
  const members = paths
    .map((path, offset) => ({ path, offset }))
    .sort((a, b) => byCodePoint(a.path, b.path))
    .map(({ path, offset }, position) => ({ key: `${position > 0 ? "," : ""}${JSON.stringify(path)}:`, offset }));
  return (seeds, start) => `{${members.reduce((text, { key, offset }) => text + key + seeds[start + offset], "")}}`;
}

/** Gives a function that writes one line of this task. Both kinds of seeds come from `seedsFormatter`. */
export function lineFormatter(
  { scheme, globalSeed, taskId }: TaskHeader,
  constants: string,
): (repIndex: number | null, seeds: string) => string {
  const head = JSON.stringify({
    format: 1,
    scheme,
    global_seed: globalSeed,
    task_id: taskId,
  } satisfies Partial<ManifestRow>);
  const before = `${head.slice(0, -1)},"rep_index":`;
  const after = `,"constant_seeds":${constants}}\n`;
  return (repIndex, seeds) => `${before}${repIndex},"seeds":${seeds}${after}`;
}
