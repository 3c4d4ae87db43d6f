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
     * A POST looks like a generation call if its body has one of these fields.
     */
    fields: string[];
    /**
     * A POST also looks like one if its body has a model and one of these fields.
     */
    beside_model: string[];
    /**
     * A POST never looks like one if the last two segments of its path, in lower case, contain one of these words.
     */
    other_jobs: string[];
  };
  /**
   * Names of members that the digest of a reply treats specially, at any depth. See rules/calls.md.
   */
  reply_members: {
    /**
     * Ids, times and labels, which the digest leaves out.
     */
    skipped: string[];
    /**
     * The arguments of a tool call, of which the digest leaves nothing out.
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
   * The id by which the provider table refers to this protocol.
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
   * The labels of tool results, and of other items and parts that do not count as content.
   */
  tool_labels: string[];
  /**
   * Whether consecutive items of the model count as one reply.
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
   * The list of alternative answers in an event. When null, the event itself is the answer.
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
   * An answer that is not streamed must have one of these fields, if any are listed.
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
   * Finish reasons that mean that an answer has not ended.
   */
  pending: (string | boolean)[];
  /**
   * Finish reasons that mean that an answer ended well. Null accepts any reason.
   */
  finished: (string | boolean)[] | null;
  /**
   * Fields by which a content filter ends a reply that has no answers.
   */
  blocked: string[];
  /**
   * What ends a stream. When null, the stream ends once all its answers have ended.
   */
  last_event:
    | null
    | "[DONE]"
    | {
        field: string;
        values: string[];
      };
  /**
   * Fields other than error that report a failure.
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
