// Generated from schemas/vectors.schema.json by `npm run generate`.

/**
 * One file under conformance-vectors/v1/<profile>/.
 */
export interface VectorFile {
  profile: string;
  /**
   * @minItems 1
   */
  cases: Case[];
}
export interface Case {
  /**
   * Starts with the profile. Never reused.
   */
  id: string;
  /**
   * The rule that the case pins.
   */
  rule: string;
  /**
   * The mistake that would fail the case.
   */
  hunts: string;
  /**
   * What produced the expected answer.
   */
  source: string;
  /**
   * A kind of input that some languages cannot represent.
   */
  needs?: "lone-surrogate" | "invalid-utf8" | "wrong-type" | "whole-float" | "negative-index";
  op: string;
  input: {
    [k: string]: unknown;
  };
  expected:
    | {
        value: unknown;
      }
    | {
        error: string;
      };
  /**
   * Intermediate values for a porter, such as the hashed message. Never sent or compared.
   */
  explain?: {
    [k: string]: string;
  };
}
