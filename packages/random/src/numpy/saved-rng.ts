import { isUint32 } from "../checks.js";
import { checkSaved, damaged, readDecimal } from "../saved.js";
import { Pcg64 } from "./pcg64.js";
import { type SavedSeedSequence, SeedSequence } from "./seed-sequence.js";

/** An `Rng` as JSON. The four fields of the position are those of NumPy's `bit_generator.state`. */
export interface SavedRng {
  format: 1;
  kind: "pcg64";
  state: string;
  inc: string;
  has_uint32: 0 | 1;
  uinteger: number;
  /** What `spawn` needs. Null for a bare state, such as one from NumPy. */
  seed_sequence: SavedSeedSequence | null;
}

export function saveRng(bits: Pcg64, sequence: SeedSequence | undefined): SavedRng {
  return {
    format: 1,
    kind: "pcg64",
    state: String(bits.state),
    inc: String(bits.increment),
    has_uint32: bits.hasSpare ? 1 : 0,
    uinteger: bits.spare >>> 0,
    seed_sequence: sequence?.toJSON() ?? null,
  };
}

function readUint128(text: unknown, field: string): bigint {
  const value = readDecimal(text, field);
  if (value >= 2n ** 128n) throw damaged(field, text, "an integer below 2^128");
  return value;
}

export function restoreRng(saved: SavedRng): [Pcg64, SeedSequence | undefined] {
  checkSaved(saved, "pcg64", ["state", "inc", "has_uint32", "uinteger", "seed_sequence"]);
  const { state, inc, has_uint32, uinteger, seed_sequence } = saved;
  const bits = Pcg64.at(readUint128(state, "state"), readUint128(inc, "inc"));
  if (bits.increment % 2n === 0n) throw damaged("inc", inc, "an odd integer");
  if (has_uint32 !== 0 && has_uint32 !== 1) throw damaged("has_uint32", has_uint32, "0 or 1");
  if (!isUint32(uinteger)) throw damaged("uinteger", uinteger, "an integer from 0 to 2^32 - 1");
  if (typeof seed_sequence !== "object") throw damaged("seed_sequence", seed_sequence, "an object or null");
  bits.hasSpare = has_uint32 === 1;
  bits.spare = uinteger | 0;
  return [bits, seed_sequence === null ? undefined : SeedSequence.fromJSON(seed_sequence)];
}
