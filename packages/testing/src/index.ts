export { assertCitations } from "./assertions/citations.js";
export { assertJson } from "./assertions/json.js";
export { assertRedacted } from "./assertions/redacted.js";
export { assertSchema } from "./assertions/schema.js";
export { assertToolCall } from "./assertions/tool-call.js";
export type { SeedFixtures } from "./attempt.js";
export { nodeIdSeed } from "./identity.js";
export type { FixtureOptions } from "./run.js";
export { fileSeeds, type Seeded } from "./seeded.js";
