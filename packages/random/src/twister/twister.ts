// Matsumoto and Nishimura's MT19937, the engine under both CPython's `random` and C++'s `std::mt19937`.
import { isUint32 } from "../checks.js";
import { damaged } from "../saved.js";

export const WORD_COUNT = 624;
const MIDDLE = 397;

/** Only the top bit of the first word is part of the state. From all zeros, the engine gives zeros for ever. */
export const isStuck = (words: Uint32Array): boolean =>
  words.every((word, index) => (index === 0 ? word >>> 31 : word) === 0);

function twist(words: Uint32Array): void {
  for (let index = 0; index < WORD_COUNT; index++) {
    const next = words[index === WORD_COUNT - 1 ? 0 : index + 1] as number;
    const far = words[index < WORD_COUNT - MIDDLE ? index + MIDDLE : index + MIDDLE - WORD_COUNT] as number;
    const joined = ((words[index] as number) & 0x80000000) | (next & 0x7fffffff);
    words[index] = far ^ (joined >>> 1) ^ (-(joined & 1) & 0x9908b0df);
  }
}

export class Twister {
  readonly #words: Uint32Array;
  #index: number;

  constructor(words: Uint32Array, index = WORD_COUNT) {
    this.#words = words;
    this.#index = index;
  }

  nextUint32(): number {
    if (this.#index === WORD_COUNT) {
      twist(this.#words);
      this.#index = 0;
    }
    let word = (this.#words[this.#index++] as number) | 0;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  }

  clone(): Twister {
    return new Twister(this.#words.slice(), this.#index);
  }

  save(): { words: number[]; index: number } {
    return { words: Array.from(this.#words), index: this.#index };
  }

  static restore({ words, index }: { words: number[]; index: number }): Twister {
    if (!Array.isArray(words)) throw damaged("words", words, "an array");
    if (words.length !== WORD_COUNT) throw damaged("number of words", words.length, String(WORD_COUNT));
    const bad = words.findIndex((word) => !isUint32(word));
    if (bad !== -1) throw damaged(`words[${bad}]`, words[bad], "an integer from 0 to 2^32 - 1");
    if (!isUint32(index) || index > WORD_COUNT) throw damaged("index", index, `an integer from 0 to ${WORD_COUNT}`);
    const state = Uint32Array.from(words);
    if (isStuck(state)) throw damaged("every word", 0, "a state that a seed can reach");
    return new Twister(state, index);
  }
}
