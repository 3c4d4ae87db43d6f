// Three ways to MT19937's first state. A Uint32Array does the arithmetic modulo 2^32.
import { isStuck, WORD_COUNT } from "./twister.js";

/** The authors' `init_genrand`, which is `std::mt19937(seed)`. */
export function stateFromWord(seed: number): Uint32Array {
  const words = new Uint32Array(WORD_COUNT);
  for (let index = 0, word = seed | 0; index < WORD_COUNT; index++) {
    words[index] = word;
    word = (Math.imul(1812433253, word ^ (word >>> 30)) + index + 1) | 0;
  }
  return words;
}

/** The authors' `init_by_array`, which CPython uses for every seed. */
export function stateFromKey(key: readonly number[]): Uint32Array {
  const words = stateFromWord(19650218);
  let index = 1;
  const stir = (multiplier: number, addend: number): void => {
    const previous = words[index - 1] as number;
    words[index] = ((words[index] as number) ^ Math.imul(previous ^ (previous >>> 30), multiplier)) + (addend | 0);
    if (++index < WORD_COUNT) return;
    words[0] = words[WORD_COUNT - 1] as number;
    index = 1;
  };
  for (let round = 0; round < Math.max(WORD_COUNT, key.length); round++) {
    const position = round % key.length;
    stir(1664525, (key[position] as number) + position);
  }
  for (let round = 1; round < WORD_COUNT; round++) stir(1566083941, -index);
  words[0] = 0x80000000;
  return words;
}

/** `std::seed_seq::generate` for 624 words, as the C++ standard defines it, and the engine's guard against zeros. */
export function stateFromSeedSeq(values: readonly number[]): Uint32Array {
  const words = new Uint32Array(WORD_COUNT).fill(0x8b8b8b8b);
  const [p, q] = [306, 317];
  const at = (position: number): number => (words[position % WORD_COUNT] as number) | 0;
  const scramble = (value: number, multiplier: number): number => Math.imul(value ^ (value >>> 27), multiplier);
  const rounds = Math.max(values.length + 1, WORD_COUNT);
  for (let k = 0; k < rounds; k++) {
    const first = scramble(at(k) ^ at(k + p) ^ at(k + WORD_COUNT - 1), 1664525);
    const second = (first + (k % WORD_COUNT) + (k === 0 ? values.length : (values[k - 1] ?? 0))) | 0;
    words[(k + p) % WORD_COUNT] = at(k + p) + first;
    words[(k + q) % WORD_COUNT] = at(k + q) + second;
    words[k % WORD_COUNT] = second;
  }
  for (let k = rounds; k < rounds + WORD_COUNT; k++) {
    const third = scramble((at(k) + at(k + p) + at(k + WORD_COUNT - 1)) | 0, 1566083941);
    const fourth = (third - (k % WORD_COUNT)) | 0;
    words[(k + p) % WORD_COUNT] = at(k + p) ^ third;
    words[(k + q) % WORD_COUNT] = at(k + q) ^ fourth;
    words[k % WORD_COUNT] = fourth;
  }
  if (isStuck(words)) words[0] = 0x80000000;
  return words;
}
