export type { Key, KeyOptions, RankOptions, SelectOptions } from "./options.js";
export { assign, order, pick, sample, unit } from "./select.js";
