// Saved positions of the engines. A seed reaches an extreme draw once in billions, so these start right before one.
import fc, { type Arbitrary } from "fast-check";
import { decimal, listOf, object, word } from "./values.js";

/** The inverse, modulo 2^128, of the multiplier of rule numpy-5. */
const INVERSE_MULTIPLIER = 0x07dda22b93979860_98abc8b0716eac8dn;

const wholeState = decimal(0n, 2n ** 128n - 1n).map(BigInt);

/** The state that is drawn is the one after the next step. Below 2^64, it is also that step's output. */
export const pcg64Position: Arbitrary<object> = fc
  .tuple(wholeState, wholeState, object({ has_uint32: fc.constantFrom("0", "1"), uinteger: word }))
  .map(([next, anyInc, half]) => {
    const inc = anyInc | 1n;
    return { state: String(BigInt.asUintN(128, (next - inc) * INVERSE_MULTIPLIER)), inc: String(inc), ...half };
  });

const WORD_COUNT = 624;

/** The words that rule mt19937-1 gives out as 0, 2^31 and 2^32 - 1. */
const EXTREME_WORDS = ["0", "2148540932", "316513203"];

/** Only the next few words are chosen, since shrinking all 624 would take thousands of requests. */
export const twisterPosition: Arbitrary<object> = fc
  .tuple(decimal(0n, BigInt(WORD_COUNT)), listOf(fc.oneof(word, fc.constantFrom(...EXTREME_WORDS)), 0, 6))
  .map(([index, next]) => {
    const filler = (at: number): string => String(Math.imul(at + 1, 0x9e3779b9) >>> 0);
    return { words: Array.from({ length: WORD_COUNT }, (_, at) => next[at - Number(index)] ?? filler(at)), index };
  });
