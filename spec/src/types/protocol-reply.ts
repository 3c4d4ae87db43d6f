// Generated from schemas/protocol-reply.schema.json by `npm run generate`.

/**
 * One line that an implementation writes: the request's id and exactly one more key.
 */
export interface ProtocolReply {
  id: number;
  /**
   * The operation's result.
   */
  value?: {
    [k: string]: unknown;
  };
  /**
   * The code with which the input was refused.
   */
  error?: string;
  /**
   * Anything else that went wrong. It never passes.
   */
  fault?: string;
}
