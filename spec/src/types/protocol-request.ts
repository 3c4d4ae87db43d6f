// Generated from schemas/protocol-request.schema.json by `npm run generate`.

/**
 * One line that the conformance runner writes to an implementation.
 */
export interface ProtocolRequest {
  /**
   * 0 for the handshake, then counted up.
   */
  id: number;
  /**
   * Absent in the handshake.
   */
  profile?: string;
  op: string;
  input: {
    [k: string]: unknown;
  };
}
