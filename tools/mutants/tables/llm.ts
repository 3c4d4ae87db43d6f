// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import type { Mutant } from "../mutant.js";

const requestSeed = "packages/llm/src/request-seed.ts";
const range = "packages/llm/src/range.ts";
const ensemble = "packages/llm/src/ensemble.ts";
const models = "packages/llm/src/ensemble-models.ts";
const policy = "packages/llm/src/policy.ts";
const plan = "packages/llm/src/plan.ts";
const fields = "packages/llm/src/fields.ts";
const apply = "packages/llm/src/apply-seed.ts";
const providers = "packages/llm/src/providers.ts";

export default [
  {
    name: "zero-steps-written",
    profile: "requests",
    file: requestSeed,
    find: " && checkIndex(number, step) !== 0",
    replace: " && checkIndex(number, step) >= 0",
  },
  {
    name: "attempt-before-sample",
    profile: "requests",
    file: requestSeed,
    find: '["turn", "sample", "attempt"]',
    replace: '["turn", "attempt", "sample"]',
  },
  {
    name: "always-per-repetition",
    profile: "requests",
    file: requestSeed,
    find: "path, { perRepetition })",
    replace: "path, {})",
  },
  {
    name: "not-fitted",
    profile: "requests",
    file: requestSeed,
    find: "fitSeed(seed, range)",
    replace: "seed",
  },
  {
    name: "clamped",
    profile: "requests",
    file: range,
    find: "seed % countUsable(range)",
    replace: "Math.min(seed, countUsable(range) - 1)",
  },
  {
    name: "usable-seed-moved",
    profile: "requests",
    file: range,
    find: "if (seed >= first && seed <= last && !holes.includes(seed)) return seed;",
    replace: "",
  },
  { name: "lands-on-reserved", profile: "requests", file: range, find: "hole <= fitted", replace: "hole < fitted" },
  {
    name: "unsorted-reserved",
    profile: "requests",
    file: range,
    find: "holes.sort((a, b) => a - b)",
    replace: "holes",
  },
  {
    name: "stream-seeded-by-sum",
    profile: "requests",
    file: ensemble,
    find: "`${seed}:${iteration}`",
    replace: "`${Number(seed) + iteration}`",
  },
  {
    name: "model-seed-0-dropped",
    profile: "requests",
    file: ensemble,
    find: "if (seed !== undefined) this.#picks",
    replace: "if (seed) this.#picks",
  },
  { name: "explicit-0-dropped", profile: "requests", file: ensemble, find: "explicit ?? ", replace: "explicit || " },
  {
    name: "first-model-for-all",
    profile: "requests",
    file: ensemble,
    find: "this.#seedOf(model, path)",
    replace: "this.#seedOf(this.#models[0], path)",
  },
  {
    name: "iteration-0-not-reseeded",
    profile: "requests",
    file: ensemble,
    find: "this.#iteration === undefined &&",
    replace: "!this.#iteration &&",
  },
  { name: "samples-share-own-seed", profile: "requests", file: ensemble, find: ' && path === "request"', replace: "" },
  {
    name: "for-iteration-shared",
    profile: "requests",
    file: ensemble,
    find: "new LLMEnsemble(this.#models)",
    replace: "this",
  },
  { name: "weights-ignored", profile: "requests", file: ensemble, find: ", { weights: this.#weights }", replace: "" },
  {
    name: "seed-0-dropped",
    profile: "providers",
    file: policy,
    find: "seed === undefined || seed === null",
    replace: "!seed",
  },
  {
    name: "text-cast",
    profile: "providers",
    file: policy,
    find: "if (Number.isSafeInteger(seed)) return seed as number;",
    replace: "if (Number.isSafeInteger(Number(seed))) return Number(seed);",
  },
  {
    name: "unsupported-in-silence",
    profile: "providers",
    file: policy,
    find: 'policy.onUnsupported === "error"',
    replace: "false",
  },
  {
    name: "reserved-sent",
    profile: "providers",
    file: range,
    find: "provider.reserved.includes(Number(value))",
    replace: "false",
  },
  {
    name: "maximum-excluded",
    profile: "providers",
    file: range,
    find: "value <= BigInt(highest(provider))",
    replace: "value < BigInt(highest(provider))",
  },
  { name: "unknown-range-32-bits", profile: "providers", file: range, find: "2 ** 31 - 1", replace: "2 ** 32 - 1" },
  {
    name: "one-field-for-all",
    profile: "providers",
    file: plan,
    find: "aliased ? wire_alias : wire_field",
    replace: 'wire_field && "seed"',
  },
  {
    name: "alias-missed",
    profile: "providers",
    file: plan,
    find: "aliased ? wire_alias : wire_field",
    replace: "wire_field",
  },
  {
    name: "own-seed-overwritten",
    profile: "providers",
    file: plan,
    find: "wanted.filter(([place]) => readField(body, place) === undefined)",
    replace: "wanted",
  },
  { name: "own-seed-unchecked", profile: "providers", file: plan, find: "if (problem) throw problem;", replace: "" },
  {
    name: "nothing-required",
    profile: "providers",
    file: plan,
    find: ", ...Object.entries(provider.requires)",
    replace: "",
  },
  {
    name: "siblings-lost",
    profile: "providers",
    file: fields,
    find: "withField(readField(root, key), rest",
    replace: "withField({}, rest",
  },
  {
    name: "null-kept",
    profile: "providers",
    file: fields,
    find: "return value ?? undefined;",
    replace: "return value;",
  },
  {
    name: "wire-spelling-for-sdk",
    profile: "providers",
    file: apply,
    find: "wire_field: row.sdk_field",
    replace: "wire_field: row.wire_field",
  },
  {
    name: "id-by-prefix",
    profile: "providers",
    file: providers,
    find: "id === provider",
    replace: "id.startsWith(provider)",
  },
  {
    name: "weight-overflow-ignored",
    profile: "requests",
    file: models,
    find: "weight / largest",
    replace: "Math.min(weight, 1e307)",
  },
] satisfies Mutant[];
