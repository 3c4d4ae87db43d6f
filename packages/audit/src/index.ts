export type { PlanCounts, PlanDifference } from "./against.js";
export { type ChangedSeed, type Difference, type DiffOptions, diff, type PlacedSeed, type SeedList } from "./diff.js";
export type { Source } from "./input/text.js";
export type { Place } from "./place.js";
export type { Mismatch } from "./rederive.js";
export { type RecordedSeed, readRows, type SeedRow } from "./rows.js";
export type { RunSummary } from "./survey.js";
export { type Verdict, type VerifyOptions, verify } from "./verify.js";
