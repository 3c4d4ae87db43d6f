import { parseSeed } from "@seedpath/core";
import { checkFormat, checkWellFormed, isRecord } from "@seedpath/core/internal";
import manifestSchema from "@seedpath/spec/schemas/manifest.schema.json" with { type: "json" };
import type { ManifestRow } from "@seedpath/spec/types/manifest";
import { type Node, parseTree } from "jsonc-parser";
import { blameLine, InputError } from "./input/errors.js";
import { checkNameLength } from "./input/limits.js";
import { nonFiniteToNull } from "./input/python-json.js";
import { openRunFile, type RunFile } from "./input/run-file.js";
import { ajv, check } from "./input/schema.js";
import { type Line, nameOf, type Source } from "./input/text.js";
import { type LikeRowReader, readerOfRowsLike } from "./like-rows.js";

/** One seed of a row. */
export interface RecordedSeed {
  path: string;
  seed: number;
  /** `undefined` in MASEval's results, which do not say whether a seed is constant. */
  constant: boolean | undefined;
}

/** One line of a manifest or of a MASEval results file. */
export interface SeedRow {
  /** Counted from 1. */
  line: number;
  scheme: "classic" | "wide" | "custom";
  /**
   * The global seed exactly as it is written in the file, because that text is what was hashed (MASEval also accepts
   * `42.0`). It is null when seeding was disabled, and `undefined` when the row does not say.
   */
  global_seed: string | null | undefined;
  task_id: string;
  rep_index: number | null;
  seeds: RecordedSeed[];
  /** The name of the generator's class, which only results have. */
  generator: string | undefined;
}

/** What `gatherConfig` gives, here or in MASEval. A custom generator may record no more than its seeds. */
interface GeneratorRecord {
  type?: string;
  scheme?: ManifestRow["scheme"];
  global_seed?: number | string | null;
  task_id?: string | number | null;
  rep_index?: number | null;
  seeds: Record<string, number>;
}

/**
 * Building a regular expression costs more than parsing a row, so a new one is built at most once in this many parsed
 * rows.
 */
const ROWS_PER_MODEL = 1000;

const isManifestRow = ajv.compile<ManifestRow>(manifestSchema);
const isGeneratorRecord = ajv.compile<GeneratorRecord>({
  type: "object",
  required: ["seeds"],
  properties: {
    type: { type: "string" },
    scheme: manifestSchema.properties.scheme,
    global_seed: { type: ["number", "string", "null"] },
    task_id: { type: ["string", "integer", "null"] },
    rep_index: manifestSchema.properties.rep_index,
    seeds: manifestSchema.definitions.SeedsByPath,
  },
});

/** `JSON.parse` rounds large integers and forgets a `.0`, so those are looked up again in the text. */
function spelling(json: string, location: string[], value: string | number): string {
  if (typeof value === "string") return value;
  if (Number.isSafeInteger(value) && !/"(global_seed|task_id)"\s*:\s*-?\d+[.eE]/.test(json)) return String(value);
  // Of repeated keys the last counts, as it did for the value.
  const memberOf = (parent: Node | undefined, key: string): Node | undefined =>
    parent?.children?.findLast((member) => member.children?.[0]?.value === key)?.children?.[1];
  const node = location.reduce(memberOf, parseTree(json));
  return node ? json.slice(node.offset, node.offset + node.length) : String(value);
}

function globalSeedAt(json: string, location: string[], value: GeneratorRecord["global_seed"]): SeedRow["global_seed"] {
  if (value === undefined || value === null) return value;
  if (typeof value === "string") return String(parseSeed(value));
  return checkNameLength(spelling(json, [...location, "global_seed"], value), "global seed");
}

export const checkName = (name: string): string =>
  checkWellFormed(checkNameLength(name, "task id or path"), "task id or path");

function addSeeds(list: RecordedSeed[], byPath: Record<string, number>, constant: boolean | undefined): RecordedSeed[] {
  for (const path in byPath) list.push({ path: checkName(path), seed: byPath[path] as number, constant });
  return list;
}

function fromManifest(json: string, value: Record<string, unknown>, line: number): SeedRow {
  checkFormat(value.format, "manifest");
  const { scheme, global_seed, task_id, rep_index, seeds, constant_seeds } = check(isManifestRow, value, "row");
  return {
    line,
    scheme,
    global_seed: globalSeedAt(json, [], global_seed),
    task_id: checkName(task_id),
    rep_index,
    seeds: addSeeds(addSeeds([], seeds, false), constant_seeds, true),
    generator: undefined,
  };
}

/**
 * A MASEval result names its own task and repetition. Those are used instead of the ones in its generator's record, so
 * that seeds which were copied from another row fail the check.
 */
function fromRecord(json: string, value: Record<string, unknown>, line: number): SeedRow {
  const location = "seeds" in value ? [] : ["config", "seeding", "seed_generator"];
  const found = location.reduce<unknown>((parent, key) => (isRecord(parent) ? parent[key] : undefined), value);
  if (found === undefined && !("task_id" in value && "repeat_idx" in value)) {
    throw new InputError("this is neither a manifest row nor a MASEval result: it has no seeds or repeat_idx.");
  }
  const record = check(isGeneratorRecord, found ?? { seeds: {} }, "seed_generator");
  const own = { seeds: {}, task_id: value.task_id, rep_index: value.repeat_idx };
  const result = check(isGeneratorRecord, own, "row");
  const [taskId, taskLocation] = (result.task_id ?? null) === null ? [record.task_id, location] : [result.task_id, []];
  return {
    line,
    scheme: record.scheme ?? (record.global_seed === undefined ? "custom" : "classic"),
    global_seed: globalSeedAt(json, location, record.global_seed),
    task_id: checkName(spelling(json, [...taskLocation, "task_id"], taskId ?? "")),
    rep_index: result.rep_index ?? record.rep_index ?? null,
    seeds: addSeeds([], record.seeds, undefined),
    generator: record.type,
  };
}

function parseRow({ line, text }: Line): SeedRow {
  try {
    const json = nonFiniteToNull(text);
    const value: unknown = JSON.parse(json);
    if (!isRecord(value)) throw new InputError("this is not a JSON object. The file must be JSON Lines.");
    if (value.kind === "call") throw new InputError("this is a line of a call log, in a file of another kind.");
    return ("format" in value || "constant_seeds" in value ? fromManifest : fromRecord)(json, value, line);
  } catch (error) {
    throw blameLine(line, error);
  }
}

function startReading(): (line: Line) => SeedRow {
  let readLike: LikeRowReader | undefined;
  let parsed = 0;
  return (line) => {
    const like = readLike?.(line.text, line.line);
    if (like) return like;
    const row = parseRow(line);
    const isManifest = row.seeds[0]?.constant !== undefined;
    if (isManifest && parsed++ % ROWS_PER_MODEL === 0) readLike = readerOfRowsLike(row);
    return row;
  };
}

export const rowsOf = (file: RunFile): AsyncIterable<SeedRow[]> => file.read(startReading());

export async function* rowBatches(source: Source): AsyncIterable<SeedRow[]> {
  const file = await openRunFile(source);
  if (!file.isCallLog) return yield* rowsOf(file);
  await file.close();
  throw new InputError(`${nameOf(source)}: it is a call log, where a manifest or a results file is needed.`);
}

/**
 * The rows of a manifest or of a MASEval results file, one at a time and unverified.
 *
 * @example
 * ```ts
 * for await (const { task_id, seeds } of readRows("seeds.jsonl")) console.log(task_id, seeds.length);
 * ```
 * @throws A `SeedingError` that names the file and the line, when the file cannot be read.
 */
export async function* readRows(source: Source): AsyncIterable<SeedRow> {
  for await (const rows of rowBatches(source)) yield* rows;
}
