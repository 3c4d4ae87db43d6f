export {
  type BrokenLaw,
  checkSeedGenerator,
  type GeneratorCheck,
  type GeneratorCheckOptions,
} from "./generator/check.js";
export type { GeneratorFactory } from "./generator/law.js";
