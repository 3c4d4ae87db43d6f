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
   * The rule that the case tests.
   */
  rule: string;
  /**
   * The mistake that the case is meant to catch.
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
   * Another answer that passes, where the rule allows two.
   */
  also?: {
    [k: string]: unknown;
  };
  /**
   * The results whose floats need not be exact. Never sent.
   *
   * @minItems 1
   */
  tolerance?: Tolerance[];
  /**
   * Intermediate values for a porter, such as the hashed message. Never sent or compared.
   */
  explain?: {
    [k: string]: string;
  };
}
/**
 * Each float of one result may be up to absolute + relative * |expected| from the expected one.
 */
export interface Tolerance {
  /**
   * A position in the expected value, which is a list.
   */
  result: number;
  relative: number;
  absolute: number;
}
