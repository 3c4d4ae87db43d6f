// Generated from schemas/probe-report.schema.json by `npm run generate`.

/**
 * What an endpoint did with seeds: the result of probe(), and the file that seedpath probe --pin saves.
 */
export interface ProbeReport {
  format: 1;
  provider: string;
  /**
   * The model that was asked for.
   */
  model: string;
  verdict: "rejected" | "backend-changed" | "constant" | "honoured" | "unstable" | "ignored" | "inconclusive";
  /**
   * The reason for the verdict, written for people. Its wording may change.
   */
  reason: string;
  /**
   * The models that the replies name, sorted.
   */
  served_models: string[];
  /**
   * The fingerprints in the replies, sorted.
   */
  fingerprints: string[];
  /**
   * How many requests were made, retries included.
   */
  requests: number;
  max_tokens: number;
  replies: {
    phase: "serial" | "concurrent";
    /**
     * Null for the control request, which has no seed.
     */
    seed: number | null;
    model: string | null;
    fingerprint: string | null;
    /**
     * Replies with the same text have the same number.
     */
    text_id: number;
  }[];
}
