export {
  checkSeedGenerator,
  type GeneratorCheck,
  type GeneratorCheckOptions,
} from "./generator/check.js";
export type { BrokenLaw, CheckedGenerator, GeneratorFactory } from "./generator/law.js";
