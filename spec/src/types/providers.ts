// Generated from schemas/providers.schema.json by `npm run generate`.

/**
 * A place in a JSON object, as keys joined by dots.
 */
export type FieldPath = string | null;
/**
 * An inclusive bound: a decimal string beyond 2^53 - 1, and null when unknown.
 */
export type SeedBound = number | string | null;

/**
 * How each LLM endpoint takes a seed. The entries are dated and may be corrected.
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
   * The id of a record in protocols.json. A call to a path that only another record lists is read by that other record.
   */
  protocol?: string;
  /**
   * How the URL path of a generation call ends. A * stands for any text without a slash.
   *
   * @minItems 1
   */
  paths: string[];
  wire_field: FieldPath;
  wire_alias: FieldPath;
  /**
   * The npm package whose spelling sdk_field follows.
   */
  sdk: string | null;
  sdk_field: FieldPath;
  min: SeedBound;
  max: SeedBound;
  /**
   * Values that the server reads as random, or refuses.
   */
  reserved: number[];
  /**
   * Other fields that must be sent with a seed, and their values.
   */
  requires: {
    [k: string]: boolean | number | string;
  };
  fingerprint_field: FieldPath;
  /**
   * The vendor's environment variable for its API key.
   */
  key_variable?: string;
  /**
   * The environment variables from which the endpoint's SDKs read their base URL.
   */
  url_variables?: string[];
  /**
   * The header of the API key, if it differs from the protocol's.
   */
  key_header?: string;
  /**
   * Values of model.provider in the AI SDK. One with a * is a guess, and the longest match counts.
   */
  ai_sdk_names?: string[];
  /**
   * Other providers of the same vendor. A fetch for this provider also handles their calls, each by its own entry.
   */
  also_serves?: string[];
  /**
   * True when a fetch for any other provider also handles this provider's calls.
   */
  serves_any_vendor?: boolean;
  /**
   * The server refuses a seed in a request that has this field.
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
   * What was run to check this entry: the real server, the real client against a stand-in, or neither.
   */
  evidence: "server" | "client" | "specification";
  note: string;
  source: string;
  /**
   * The day on which the source was read.
   */
  checked: string;
}
