export { canonicalJson } from "./canonical-json.js";
export { type GlobalSeed, parseSeed } from "./checks.js";
export { contentId } from "./content-id.js";
export type { GeneratorContext, GeneratorOptions } from "./context.js";
export { DefaultSeedGenerator, type SeedComponents } from "./default-generator.js";
export { SeedingError } from "./errors.js";
export { buildManifest } from "./manifest.js";
export type { SavedContext } from "./saved-context.js";
export type { Scheme } from "./schemes.js";
export {
  type DerivedSeed,
  type DeriveOptions,
  type GeneratorConfig,
  type OptionalSeed,
  SeedGenerator,
} from "./seed-generator.js";
export type { SeedRecord } from "./seed-log.js";
