import { parseSeed, SeedingError } from "@seedpath/core";
import { checkFormat, checkWellFormed, isRecord } from "@seedpath/core/internal";
import manifestSchema from "@seedpath/spec/schemas/manifest.schema.json" with { type: "json" };
import type { ManifestRow } from "@seedpath/spec/types/manifest";
import { Ajv, type ValidateFunction } from "ajv";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { errorAtLine, InputError } from "../exit.js";
import { nonFiniteToNull } from "../files/python-json.js";
import { nonBlankLines, type TextChunks } from "../files/text.js";
import { checkNameLength } from "../limits.js";

/** One line of a manifest or of a MASEval results file. */
export interface SeedRow {
  line: number;
  scheme: ManifestRow["scheme"];
  /** As the file spells it, which is what was hashed: MASEval takes `42.0` too. Absent when the file does not say. */
  globalSeed: string | undefined;
  taskId: string;
  repIndex: number | null;
  seeds: Record<string, number>;
  /** `undefined` where the file does not tell the kinds apart, and `seeds` holds both. */
  constantSeeds: Record<string, number> | undefined;
  /** MASEval's name of the generator's class. */
  generatorType?: string | undefined;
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

const ajv = new Ajv({ allowUnionTypes: true, strictNumbers: false });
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

function check<T>(validate: ValidateFunction<T>, value: unknown, what: string): T {
  if (validate(value)) return value;
  throw new InputError(`${ajv.errorsText(validate.errors, { dataVar: what })}.`);
}

/** `JSON.parse` rounds large integers and forgets a `.0`, so those are looked up again in the text. */
function spelling(json: string, location: string[], value: string | number): string {
  if (typeof value === "string") return value;
  if (Number.isSafeInteger(value) && !/"(global_seed|task_id)"\s*:\s*-?\d+[.eE]/.test(json)) return String(value);
  const tree = parseTree(json);
  const node = tree && findNodeAtLocation(tree, location);
  return node ? json.slice(node.offset, node.offset + node.length) : String(value);
}

function globalSeedAt(json: string, location: string[], value: GeneratorRecord["global_seed"]): string | undefined {
  if (value === undefined || value === null) return undefined;
  const text = spelling(json, [...location, "global_seed"], value);
  return typeof value === "number" && /[.eE]/.test(text)
    ? checkNameLength(text, "global seed")
    : String(parseSeed(text));
}

function fromManifest(json: string, value: Record<string, unknown>, line: number): SeedRow {
  checkFormat(value.format, "manifest");
  const { scheme, global_seed, task_id, rep_index, seeds, constant_seeds } = check(isManifestRow, value, "row");
  const globalSeed = globalSeedAt(json, [], global_seed);
  return { line, scheme, globalSeed, taskId: task_id, repIndex: rep_index, seeds, constantSeeds: constant_seeds };
}

/** A result says itself which task and repetition it is. Those count, so that seeds copied from another row fail. */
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
    globalSeed: globalSeedAt(json, location, record.global_seed),
    taskId: spelling(json, [...taskLocation, "task_id"], taskId ?? ""),
    repIndex: result.rep_index ?? record.rep_index ?? null,
    seeds: record.seeds,
    constantSeeds: undefined,
    generatorType: record.type,
  };
}

function parseRow(text: string, line: number): SeedRow {
  const json = nonFiniteToNull(text);
  const value: unknown = JSON.parse(json);
  if (!isRecord(value)) throw new InputError("this is not a JSON object. The file must be JSON Lines.");
  const row =
    "format" in value || "constant_seeds" in value ? fromManifest(json, value, line) : fromRecord(json, value, line);
  for (const name of [row.taskId, ...Object.keys(row.seeds), ...Object.keys(row.constantSeeds ?? {})]) {
    checkWellFormed(checkNameLength(name, "task id or path"), "task id or path");
  }
  return row;
}

export async function* seedRows(text: TextChunks): AsyncIterable<SeedRow> {
  for await (const { line, text: json } of nonBlankLines(text)) {
    try {
      yield parseRow(json, line);
    } catch (error) {
      if (error instanceof SyntaxError)
        throw errorAtLine(line, `this is not one whole JSON object (${error.message}).`);
      if (error instanceof InputError || error instanceof SeedingError) throw errorAtLine(line, error.message);
      throw error;
    }
  }
}
