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
   * Without the known ones.
   */
  failures: Failure[];
  /**
   * What else fails the run, in words.
   */
  problems: string[];
  fuzz_seed: number | null;
  /**
   * The end of the process's standard error.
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
   * Likewise. One far longer than the expected reply is cut, and given as text under `truncated`.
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
   * The likely mistake.
   */
  hunts?: string;
  explain?: {
    [k: string]: string;
  };
}
