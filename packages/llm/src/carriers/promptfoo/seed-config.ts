// Puts a seed in the config that a provider of promptfoo builds its request from.
import { SeedingError } from "@seedpath/core";
import { describe, isRecord } from "@seedpath/core/internal";
import type { PromptfooRow } from "@seedpath/spec/promptfoo-table";
import { checkWritable, type JsonObject, readField, siblingOf, withField } from "../../json/fields.js";
import { warnOnConsole } from "../../requests/warnings.js";
import type { Support } from "./support.js";

/** Unlike `readField`, this counts null, which also replaces the seed when promptfoo spreads it over a request. */
function hasField(value: unknown, [key, ...rest]: string[]): boolean {
  return key === undefined || (isRecord(value) && Object.hasOwn(value, key) && hasField(value[key], rest));
}

/**
 * Elsewhere, a seed that is already in a request is used. Here it is refused, because it would make every repeat a
 * copy.
 */
export function checkHasNoSeed(row: PromptfooRow, config: JsonObject, id: string): void {
  const field = [row.field, ...row.overridden_by].find((place) => hasField(config, place.split(".")));
  if (field === undefined) return;
  const cause = `The config of ${describe(id)}, or of a prompt or test, sets ${field}, which would replace each test's seed.`;
  const fix = field.startsWith("passthrough.")
    ? "Remove that field, and move any other settings in it out of passthrough."
    : "Remove it.";
  throw new SeedingError("invalid-options", `${cause} ${fix}`);
}

export function warnOfZeroTemperature(row: PromptfooRow, config: JsonObject, id: string): void {
  const places = ["passthrough.options.temperature", "passthrough.temperature", siblingOf(row.field, "temperature")];
  const temperature = [...places, "temperature"].map((place) => readField(config, place)).find(Number.isFinite);
  const variable = row.temperature_variable;
  const zeroByDefault = variable !== undefined && !config.omitDefaults && !Number(process.env[variable]);
  if (temperature === undefined ? !zeroByDefault : temperature !== 0) return;
  const cause = temperature === 0 ? "has temperature 0" : "has no temperature, so promptfoo sends 0 to most models";
  const message = `${describe(id)} ${cause}. Every seed then gives the same reply.`;
  warnOnConsole({ code: "temperature-zero", message });
}

/**
 * The top-level members of `config` that change. They are whole copies, because promptfoo lays one config over another
 * member by member, and a bare `generationConfig.seed` would erase the rest of `generationConfig`.
 */
export function seededMembers({ row, endpoint }: Support, config: JsonObject, seed: number): JsonObject {
  const required = Object.entries(endpoint.requires).map(([field, value]) => [`passthrough.${field}`, value] as const);
  let seeded = config;
  for (const [field, value] of [[row.field, seed] as const, ...required]) {
    if (readField(config, field) !== undefined) continue;
    checkWritable(config, field);
    seeded = withField(seeded, field, value);
  }
  return Object.fromEntries(Object.entries(seeded).filter(([key, value]) => value !== config[key]));
}
