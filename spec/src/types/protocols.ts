// Generated from schemas/protocols.schema.json by `npm run generate`.

/**
 * How LLM endpoints talk on the wire. A field is written as keys joined by dots, where * stands for every item or member.
 */
export interface ProtocolTable {
  format: 1;
  /**
   * What makes a POST to an unknown path look like a generation call.
   */
  generation_signs: {
    /**
     * Its body has one of these.
     */
    fields: string[];
    /**
     * Or it has one of these and a model.
     */
    beside_model: string[];
    /**
     * And its path, in lower case, has none of these.
     */
    other_jobs: string[];
  };
  /**
   * Names of members that the digest of a reply treats specially, at any depth. See rules/calls.md.
   */
  reply_members: {
    /**
     * Ids, times and labels, which do not count.
     */
    skipped: string[];
    /**
     * The arguments of a tool call, in which everything counts.
     */
    verbatim: string[];
  };
  protocols: WireProtocol[];
}
/**
 * One wire protocol.
 */
export interface WireProtocol {
  /**
   * What a provider's row calls it.
   */
  id: string;
  name: string;
  /**
   * How the URL path of a call usually ends.
   */
  paths: string[];
  /**
   * The fields of a request that hold the conversation or prompt.
   */
  conversation: string[];
  dialogue: DialogueRules;
  /**
   * The header of the API key. In authorization, the key follows the word Bearer.
   */
  key_header: string;
  /**
   * Fields of a request that hold a credential.
   */
  credentials: string[];
  /**
   * How a streamed reply can be framed.
   */
  framings: ("sse" | "json-lines" | "aws-events")[];
  reply: ReplyRules;
  probe: null | ProbeRequest;
  /**
   * What the record was checked against.
   */
  source: string;
}
/**
 * Who says what in a request's conversation. rules/calls.md says how these are applied.
 */
export interface DialogueRules {
  /**
   * The members of a request that hold system content outside the conversation.
   */
  instructions: string[];
  /**
   * The labels of the model's own items, in lower case. A leading * stands for any text.
   */
  model_labels: string[];
  /**
   * The labels of tool results, and of other items and parts that are no content.
   */
  tool_labels: string[];
  /**
   * Whether the model's items that follow each other are one reply.
   */
  reply_spans_items: boolean;
  /**
   * The fields of a request that repeat an id or a signature from an earlier reply.
   */
  ids: string[];
}
/**
 * What a finished, successful reply looks like. rules/recordings.md says how these are applied.
 */
export interface ReplyRules {
  /**
   * The list of alternative answers in an event. When null, the event itself is one.
   */
  parts: string | null;
  /**
   * The field that numbers an answer.
   */
  index: string | null;
  /**
   * The fields of the request that say how many answers to wait for.
   */
  count: string[];
  /**
   * An answer that is not streamed has one of these, if any are listed.
   */
  content: string[];
  /**
   * The fields of an answer, whole or streamed, that hold what the model said.
   */
  said: string[];
  /**
   * The fields that may say why an answer ended.
   */
  finish: string[];
  /**
   * Values that mean that it has not ended.
   */
  pending: (string | boolean)[];
  /**
   * Values that mean that it ended well. Null accepts any.
   */
  finished: (string | boolean)[] | null;
  /**
   * Fields by which a content filter ends a reply that has no answers.
   */
  blocked: string[];
  /**
   * What ends a stream. When null, it ends once all its answers have.
   */
  last_event:
    | null
    | "[DONE]"
    | {
        field: string;
        values: string[];
      };
  /**
   * Fields beside error that report a failure.
   */
  errors: string[];
  /**
   * The fields that may name the model.
   */
  model: string[];
}
/**
 * The probe's request, in which {model} and {prompt} are filled in.
 */
export interface ProbeRequest {
  /**
   * What the vendor's SDK adds to its base URL.
   */
  path: string;
  body: {
    [k: string]: unknown;
  };
  max_tokens_field: string;
  /**
   * The fields of the reply whose text was sampled.
   */
  text: string[];
}
