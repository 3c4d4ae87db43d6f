// Generated from schemas/providers.schema.json by `npm run generate`.

/**
 * A place in a JSON object, as keys joined by dots.
 */
export type Field = string | null;
/**
 * An inclusive bound: a decimal string beyond 2^53 - 1, and null when unknown.
 */
export type Bound = number | string | null;

/**
 * How each LLM endpoint takes a seed. The rows are dated data and may be corrected.
 */
export interface ProviderTable {
  format: 1;
  providers: Provider[];
}
/**
 * One endpoint, and how it takes a seed.
 */
export interface Provider {
  id: string;
  name: string;
  /**
   * What the vendor says of its seed. With none, ignored and rejected, wire_field is null.
   */
  support: "supported" | "best-effort" | "deprecated" | "conditional" | "unknown" | "none" | "ignored" | "rejected";
  /**
   * The id of a record in protocols.json. A path that only another record lists is read by that one.
   */
  protocol?: string;
  /**
   * How the URL path of a generation call ends. A * stands for any text without a slash.
   *
   * @minItems 1
   */
  paths: string[];
  wire_field: Field;
  wire_alias: Field;
  /**
   * The npm package whose spelling sdk_field is.
   */
  sdk: string | null;
  sdk_field: Field;
  min: Bound;
  max: Bound;
  /**
   * Values that the server reads as random, or refuses.
   */
  reserved: number[];
  /**
   * Values by field that must travel with a seed.
   */
  requires: {
    [k: string]: boolean | number | string;
  };
  fingerprint_field: Field;
  /**
   * The vendor's environment variable for its API key.
   */
  key_variable?: string;
  /**
   * The environment variables from which the endpoint's SDKs read their base URL.
   */
  url_variables?: string[];
  /**
   * The header of the key, where it is not the protocol's.
   */
  key_header?: string;
  /**
   * Values of model.provider in the AI SDK. One with a * is a guess, and the longest match counts.
   */
  ai_sdk_names?: string[];
  /**
   * Rows of the same vendor, whose calls a fetch for this row handles by those rows.
   */
  also_serves?: string[];
  /**
   * True when a fetch for any other row handles this row's calls too.
   */
  serves_any_vendor?: boolean;
  /**
   * A field of the request beside which the server refuses a seed.
   */
  no_seed_beside?: string;
  /**
   * Where the probe's request differs from the protocol's, or false when it cannot be probed.
   */
  probe?:
    | false
    | {
        path?: string;
        max_tokens_field?: string;
      };
  /**
   * What was run: the real server, the real client against a stand-in, or neither.
   */
  evidence: "server" | "client" | "specification";
  note: string;
  source: string;
  /**
   * The day on which the source was read.
   */
  checked: string;
}
