// Rules numpy-legacy-1 and numpy-legacy-2: the Mersenne Twister, seeded and read as `RandomState` does.
import { describe } from "@seedpath/core/internal";
import { type Integer, isInteger } from "../checks.js";
import { streamError } from "../errors.js";
import { type Items, isList } from "../items.js";
import { fraction } from "../twister/python-sampling.js";
import { stateFromKey, stateFromWord } from "../twister/seeding.js";
import { Twister } from "../twister/twister.js";

/** An integer from 0 to 2^32 - 1, or a list of them. */
export type LegacySeed = Integer | Items<Integer>;

function refusedSeed(found: string, fix: string): Error {
  return streamError("invalid-stream-seed", `${found}. ${fix}`);
}

function seedWord(value: unknown, name: string): number {
  if (isInteger(value) && value >= 0 && value < 2 ** 32) return Number(value);
  const fix = "Pass an integer from 0 to 2^32 - 1, or an array of them for a longer seed.";
  throw refusedSeed(`${name} is ${describe(value)}`, fix);
}

function firstState(seed: LegacySeed): Uint32Array {
  if (!isList(seed)) return stateFromWord(seedWord(seed, "The seed"));
  if (seed.length === 0) throw refusedSeed("The seed is an empty array", "Pass at least one integer.");
  if (seed.length === 1 && !Array.isArray(seed)) {
    const fix = "NumPy treats np.array([n]) as the seed n, but gives the list [n] a different stream. Pass n or [n].";
    throw refusedSeed("The seed is a typed array of one item", fix);
  }
  return stateFromKey(Array.from(seed, (part, index) => seedWord(part, `Part ${index} of the seed`)));
}

export class LegacyBits {
  constructor(readonly engine: Twister) {}

  static seeded(seed: LegacySeed): LegacyBits {
    return new LegacyBits(new Twister(firstState(seed)));
  }

  random(): number {
    return fraction(this.engine);
  }

  nextUint32(): number {
    return this.engine.nextUint32();
  }
}
