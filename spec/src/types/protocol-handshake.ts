// Generated from schemas/protocol-handshake.schema.json by `npm run generate`.

/**
 * The value of an implementation's first reply. Other keys are ignored.
 */
export interface Handshake {
  protocol: 1;
  name: string;
  /**
   * The profiles that the implementation claims, each as a whole.
   */
  profiles: string[];
  /**
   * Kinds of input that the language has no way to hold.
   *
   * Items: A kind of input that some languages cannot represent.
   */
  cannot_represent?: ("lone-surrogate" | "invalid-utf8" | "wrong-type" | "whole-float" | "negative-index")[];
}
