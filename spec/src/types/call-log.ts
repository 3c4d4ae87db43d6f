// Generated from schemas/call-log.schema.json by `npm run generate`.

/**
 * One line of a call log: one generation call, once it has ended. rules/calls.md defines the values.
 */
export interface LoggedCall {
  format: 1;
  /**
   * Distinguishes a line of a call log from a line of a manifest.
   */
  kind: "call";
  scheme: "classic" | "wide" | "custom";
  /**
   * A decimal string when a JSON number would be rounded, and null when seeding is disabled.
   */
  global_seed: number | string | null;
  /**
   * Null only when seeding is disabled.
   */
  task_id: string | null;
  /**
   * Whether the task is the id of the request's content.
   */
  by_content: boolean;
  /**
   * The repetition in which the call was made, even if its seed is constant.
   */
  rep_index: number | null;
  /**
   * Whether the seed was derived without the repetition.
   */
  constant: boolean;
  /**
   * The name, with the turn and the sample unless they are 0.
   */
  path: string;
  turn: number;
  sample: number;
  /**
   * The seed as it was derived, before it was fitted to the endpoint's range.
   */
  seed: number | null;
  /**
   * The endpoint's range. It is there only when fitting changed the seed.
   */
  range?: {
    min: number | string | null;
    max: number | string | null;
    reserved: number[];
  };
  /**
   * The seed that the request carried, as a decimal string when a JSON number would be rounded.
   */
  sent_seed: number | string | null;
  /**
   * A call is unsent when it was refused, or had no recording to replay.
   */
  status: "sent" | "kept" | "unseeded" | "omitted" | "unsent";
  provider: string;
  model: string | null;
  fingerprint: string | null;
  /**
   * Whether the reply was finished and successful.
   */
  ok: boolean;
  replayed: boolean;
  /**
   * The key of the recording that was replayed or stored.
   */
  recording: string | null;
  request_digest: string;
  /**
   * Null unless the call succeeded.
   */
  reply_digest: string | null;
}
