// Generated from schemas/recording.schema.json by `npm run generate`.

/**
 * One stored reply of an LLM endpoint, in the file <key>.json.
 */
export interface Recording {
  format: 1;
  /**
   * The hash of the canonical request and its seed.
   */
  key: string;
  provider: string;
  /**
   * The seed that the fetch was given, whether or not it was sent.
   */
  seed: number | null;
  status: "sent" | "kept" | "unseeded" | "omitted";
  /**
   * The model, as the reply names it.
   */
  model: string | null;
  fingerprint: string | null;
  /**
   * The SHA-256 in hex of the reply's body, or of its base64 text. Remove it if you edit a reply on purpose.
   */
  reply_sha256?: string;
  /**
   * The request, without credentials and what is ignored. A replay finds the file by its key, so an integer beyond 2^53 may be rounded here.
   */
  request: {
    path: string;
    query: {
      [k: string]: string;
    };
    headers: {
      [k: string]: string;
    };
    body: {
      [k: string]: unknown;
    };
  };
  /**
   * The reply. It has exactly one of json, lines and base64.
   */
  response: {
    status: number;
    content_type: string | null;
    /**
     * The body is this value, as JSON.stringify prints it.
     */
    json?: {
      [k: string]: unknown;
    };
    /**
     * The body is binary, as a stream of Amazon Bedrock is.
     */
    base64?: string;
    /**
     * The body is these lines, joined. Each keeps its line end.
     */
    lines?: string[];
  };
}
