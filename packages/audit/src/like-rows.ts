// Most lines of a manifest differ only in their task and their numbers. A regular expression that is built from one
// parsed row reads similar lines several times faster than JSON.parse and the schema do. A line that it does not match
// is parsed in full.
import { MAX_NAME_LENGTH } from "./input/limits.js";
import type { RecordedSeed, SeedRow } from "./rows.js";

/** Gives `undefined` for a line that is not like the model. */
export type LikeRowReader = (text: string, line: number) => SeedRow | undefined;

/** A pattern with very many groups is slow to compile. */
const MAX_SEEDS = 100;
/** At most 16 digits, and below 9e15, so it is a safe integer. */
const INTEGER = "(0|[1-9]\\d{0,14}|[1-8]\\d{15})";
const TEXT_WITHOUT_ESCAPES = `("[^"\\\\\\u0000-\\u001f]{0,${MAX_NAME_LENGTH}}")`;

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function membersOf(seeds: RecordedSeed[], constant: boolean): string {
  const own = seeds.filter((seed) => seed.constant === constant);
  return own.map(({ path }) => `${literal(JSON.stringify(path))}:${INTEGER}`).join(",");
}

/** `model` is a manifest's row, whose per-repetition seeds come before its constant ones. */
export function readerOfRowsLike({ scheme, global_seed, seeds }: SeedRow): LikeRowReader | undefined {
  if (!/^-?\d+$/.test(global_seed ?? "") || seeds.length > MAX_SEEDS) return undefined;
  const pattern = new RegExp(
    `^\\{"format":1,"scheme":"${scheme}","global_seed":${global_seed},"task_id":${TEXT_WITHOUT_ESCAPES},` +
      `"rep_index":${INTEGER},"seeds":\\{${membersOf(seeds, false)}\\},"constant_seeds":\\{${membersOf(seeds, true)}\\}\\}$`,
  );
  const model = seeds.map(({ path, constant }) => ({ path, constant }));
  let task = { json: "", id: "" };
  return (text, line) => {
    const match = pattern.exec(text);
    if (!match) return undefined;
    const json = match[1] as string;
    // Parsing makes a copy. A slice would keep a whole chunk of the file in memory for as long as the id is kept.
    if (json !== task.json) task = { json, id: JSON.parse(json) };
    const seeds = model.map(({ path, constant }, index) => ({ path, seed: Number(match[index + 3]), constant }));
    return { line, scheme, global_seed, task_id: task.id, rep_index: Number(match[2]), seeds, generator: undefined };
  };
}
