import { type GlobalSeed, type SeedGenerator, SeedingError } from "@seedpath/core";
import { checkGlobalSeed, checkOptions, describe } from "@seedpath/core/internal";
import { Plan, type PlanCounts, type PlanDifference } from "./against.js";
import { CallCheck, type CallCounts, type CallFault, rowOf } from "./calls/check.js";
import { callsOf } from "./calls/read.js";
import { openRunFile, type RunFile } from "./input/run-file.js";
import type { Source } from "./input/text.js";
import { findMismatches, type Mismatch, withGenerator, withScheme } from "./rederive.js";
import { rowsOf, type SeedRow } from "./rows.js";
import { type RunSummary, Survey } from "./survey.js";
import { quoted } from "./wording.js";

/** The options of `verify`. If a callback returns a promise, `verify` waits for it before it reads on. */
export interface VerifyOptions {
  /** The global seed that the whole run must have. */
  seed?: GlobalSeed | undefined;
  /** A manifest whose rows and seeds the run must have, exactly and in any order. */
  against?: Source | undefined;
  /** Builds the root of a custom generator. `verify` then derives the seeds of every row with that generator. */
  generator?: ((globalSeed: GlobalSeed) => SeedGenerator) | undefined;
  /** Called for every mismatch. The verdict itself lists only the first 10,000. */
  onMismatch?: ((mismatch: Mismatch) => unknown) | undefined;
  /** Called for every difference from the plan. The verdict itself lists only the first 10,000. */
  onDifference?: ((difference: PlanDifference) => unknown) | undefined;
  /** Called for every fault of a call log. The verdict itself lists only the first 10,000. */
  onFault?: ((fault: CallFault) => unknown) | undefined;
  /** Called now and then with the number of rows that have been read. */
  onProgress?: ((rows: number) => void) | undefined;
}

/** What `verify` found. It is safe for JSON. */
export interface Verdict extends RunSummary {
  /**
   * True when the file has seeds, all of them were derived again and match, and the run agrees with the options `seed`
   * and `against` if you gave them. A call log must also have at least one successful call, and no faults.
   */
  ok: boolean;
  /** In a call log, each call is a row. */
  rows: number;
  rows_without_seeds: number;
  /** Rows whose global seed is not the option `seed`, or that ran unseeded. It is null without that option. */
  rows_with_other_global_seed: number | null;
  seeds_checked: number;
  seeds_mismatched: number;
  /** Seeds that need their custom generator, or whose row has no global seed. */
  seeds_unchecked: number;
  /** Null without the option `against`. */
  against: PlanCounts | null;
  warnings: string[];
  /** The first 10,000 seeds that do not match. */
  mismatches: Mismatch[];
  /** The first 10,000 differences from the plan. */
  differences: PlanDifference[];
  /** Null unless the file is a call log. */
  calls: CallVerdict | null;
}

/** What `verify` found in a call log. */
export interface CallVerdict extends CallCounts {
  /** The first 10,000 faults. */
  faults: CallFault[];
}

const MAX_LISTED = 10_000;
const FUNCTION_OPTIONS = ["generator", "onMismatch", "onDifference", "onFault", "onProgress"] as const;
const RANDOM_UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/i;

/** `suspectsSubclass` is true when the row's scheme gave other seeds than the row has. */
type RowWarning = (row: SeedRow, wasChecked: boolean, suspectsSubclass: boolean) => string | false;

/** Each of these warnings is given only once, for the first row with seeds that it applies to. */
const ROW_WARNINGS: RowWarning[] = [
  ({ task_id }) =>
    task_id.length === 36 &&
    RANDOM_UUID.test(task_id) &&
    `Task ids such as ${task_id} look like random UUIDs, MASEval's default. Unless they are stored with the tasks, the next run gets other ids and so other seeds.`,
  ({ global_seed }) =>
    /[.eE]/.test(global_seed ?? "") &&
    `The global seed ${global_seed} is a float. It was hashed exactly as it is written, so its seeds differ from those of the equal integer.`,
  ({ line, global_seed }) => !global_seed && `Line ${line} has seeds but no global seed to derive them from.`,
  ({ line, global_seed }, wasChecked) =>
    !wasChecked &&
    Boolean(global_seed) &&
    `Line ${line} is from a custom generator. Pass that generator with --generator MODULE.`,
  ({ scheme, generator = "DefaultSeedGenerator" }, _wasChecked, suspectsSubclass) =>
    suspectsSubclass &&
    scheme === "classic" &&
    generator !== "DefaultSeedGenerator" &&
    `The seeds are from a ${quoted(generator)}. If that class computes its own seeds, pass an equivalent generator with --generator MODULE.`,
];

function checkVerifyOptions(options: VerifyOptions): void {
  checkOptions(options, ["seed", "against", ...FUNCTION_OPTIONS], "verify");
  if (options.seed !== undefined) checkGlobalSeed(options.seed);
  const wrong = FUNCTION_OPTIONS.find((name) => options[name] !== undefined && typeof options[name] !== "function");
  if (wrong) {
    throw new SeedingError("invalid-options", `The option ${wrong} is ${describe(options[wrong])}. Pass a function.`);
  }
}

/**
 * Derives every seed of a manifest, a MASEval results file or a call log again, and compares it with the recorded one.
 * Without options, this proves only that each seed is right for its own row. With `seed` and `against`, it also proves
 * that the file is the whole run that was planned. In a call log, each seed must also have been sent or be backed by a
 * recording, and no reply may be a copy of another.
 *
 * @example
 * ```ts
 * const verdict = await verify("results.jsonl", { seed: 42, against: "plan.jsonl" });
 * if (!verdict.ok) console.log(verdict.mismatches, verdict.differences);
 * ```
 * @throws A `SeedingError` when a file cannot be read. A wrong run is reported in the verdict, never thrown.
 */
export async function verify(source: Source, options: VerifyOptions = {}): Promise<Verdict> {
  checkVerifyOptions(options);
  const { generator, onMismatch, onDifference, onFault, onProgress } = options;
  const wantedSeed = options.seed?.toString();
  const plan = options.against === undefined ? undefined : await Plan.read(options.against);
  const deriver = generator ? withGenerator(generator) : withScheme;
  const survey = new Survey();
  const counts = { rows: 0, rows_without_seeds: 0, seeds_checked: 0, seeds_mismatched: 0, seeds_unchecked: 0 };
  const planCounts: PlanCounts = { missing: 0, extra: 0, doubled: 0, different: 0 };
  const mismatches: Mismatch[] = [];
  const differences: PlanDifference[] = [];
  const rowWarnings: (string | false)[] = [];
  const callWarnings: string[] = [];
  let otherSeedRows = 0;

  function checkRow(row: SeedRow): Mismatch[] {
    counts.rows++;
    // The row of a task whose set-up failed has no global seed, so it is not counted as having a wrong one.
    if (row.global_seed !== undefined && row.global_seed !== wantedSeed) otherSeedRows++;
    if (row.seeds.length === 0) {
      counts.rows_without_seeds++;
      return [];
    }
    const derive = row.global_seed ? deriver(row, row.global_seed) : undefined;
    const found = derive ? findMismatches(row, derive) : [];
    counts[derive ? "seeds_checked" : "seeds_unchecked"] += row.seeds.length;
    counts.seeds_mismatched += found.length;
    ROW_WARNINGS.forEach((warning, kind) => {
      rowWarnings[kind] ||= warning(row, derive !== undefined, !generator && found.length > 0);
    });
    return found;
  }

  function report(difference: PlanDifference): unknown {
    planCounts[difference.kind]++;
    if (differences.length < MAX_LISTED) differences.push(difference);
    return onDifference?.(difference);
  }

  async function reportMismatch(mismatch: Mismatch): Promise<void> {
    if (mismatches.length < MAX_LISTED) mismatches.push(mismatch);
    await onMismatch?.(mismatch);
  }

  async function readRows(file: RunFile): Promise<null> {
    for await (const rows of rowsOf(file)) {
      for (const row of rows) {
        for (const mismatch of checkRow(row)) await reportMismatch(mismatch);
        survey.add(row);
        if (plan) for (const difference of plan.compare(row)) await report(difference);
      }
      onProgress?.(counts.rows);
    }
    return null;
  }

  /**
   * The calls of one task and repetition can be anywhere in a log, so their row is complete only after the last line.
   */
  async function readCalls(file: RunFile): Promise<CallVerdict> {
    const check = new CallCheck();
    const faults: CallFault[] = [];
    async function reportFault(fault: CallFault): Promise<void> {
      if (faults.length < MAX_LISTED) faults.push(fault);
      await onFault?.(fault);
    }
    for await (const calls of callsOf(file, (warning) => callWarnings.push(warning))) {
      for (const call of calls) {
        for (const mismatch of checkRow(rowOf(call))) await reportMismatch(mismatch);
        for (const fault of check.add(call)) await reportFault(fault);
      }
      onProgress?.(counts.rows);
    }
    const found = check.finish();
    callWarnings.push(...found.warnings);
    for (const fault of found.faults) await reportFault(fault);
    for (const row of found.rows) {
      survey.add(row);
      if (plan) for (const difference of plan.compare(row)) await report(difference);
    }
    return { ...check.counts, faults };
  }

  const file = await openRunFile(source);
  const calls = await (file.isCallLog ? readCalls(file) : readRows(file));
  if (plan) for (const difference of plan.missingRows()) await report(difference);

  const { warnings, ...summary } = survey.finish();
  const allMatch = counts.seeds_checked > 0 && counts.seeds_mismatched === 0 && counts.seeds_unchecked === 0;
  const callsHold = calls === null || (calls.faults.length === 0 && calls.failed < calls.total);
  const otherSeed = wantedSeed === undefined ? null : otherSeedRows;
  return {
    ok: allMatch && !otherSeed && differences.length === 0 && callsHold,
    ...counts,
    ...summary,
    rows_with_other_global_seed: otherSeed,
    against: plan ? planCounts : null,
    warnings: [...rowWarnings.filter((warning) => warning !== false), ...callWarnings, ...warnings],
    mismatches,
    differences,
    calls,
  };
}
