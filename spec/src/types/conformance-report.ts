// Generated from schemas/conformance-report.schema.json by `npm run generate`.

export type CaseStatus = "passed" | "failed" | "known-failure" | "not-applicable" | "not-run";

/**
 * What `seedpath conform --json` prints about a process.
 */
export interface ConformanceReport {
  format: 1;
  /**
   * partial: nothing new failed, but the run was filtered or has known failures. broken: the process broke the protocol.
   */
  verdict: "conformant" | "partial" | "failed" | "broken";
  /**
   * The name from the handshake.
   */
  implementation: string | null;
  /**
   * The claimed profiles.
   */
  profiles: ProfileResult[];
  /**
   * The failures, without the known ones.
   */
  failures: Failure[];
  /**
   * What else fails the run, in words.
   */
  problems: string[];
  /**
   * How many cases were not applicable, by the kind of input that the process cannot represent.
   */
  skipped_inputs?: {
    [k: string]: number;
  };
  fuzz_seed: number | null;
  /**
   * The end of the process's standard error. After a restart, it comes from the last process that broke the protocol.
   */
  stderr: string;
}
export interface ProfileResult {
  profile: string;
  /**
   * By case id.
   */
  cases: {
    [k: string]: CaseStatus;
  };
  /**
   * How many generated inputs got the right answer.
   */
  fuzzed: number;
  /**
   * The profiles that this one builds on, directly or through others, and that are not claimed.
   */
  lacks?: string[];
}
export interface Failure {
  /**
   * The case, or <profile>/fuzz for a generated input.
   */
  id: string;
  op: string;
  input: {
    [k: string]: unknown;
  };
  /**
   * A reply without its id.
   */
  expected: {
    [k: string]: unknown;
  };
  /**
   * The actual reply, without its id. A reply far longer than the expected one is shortened, and given as text under `truncated`. A hang or a crash is described under `no_reply`.
   */
  actual: {
    [k: string]: unknown;
  };
  rule?: {
    id: string;
    title: string;
    text: string;
  };
  /**
   * As in the case: the results whose floats need not be exact.
   */
  tolerance?: {
    result: number;
    relative: number;
    absolute: number;
  }[];
  /**
   * After a hang or a crash, the end of that process's standard error.
   */
  stderr?: string;
  /**
   * The likely mistake.
   */
  hunts?: string;
  explain?: {
    [k: string]: string;
  };
}
