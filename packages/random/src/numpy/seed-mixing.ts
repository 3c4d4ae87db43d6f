// The hash behind NumPy's SeedSequence, which follows Melissa O'Neill's seed_seq_fe. All arithmetic is modulo 2^32.

export const POOL_SIZE = 4;

const fold = (value: number): number => value ^ (value >>> 16);

/** Stirs any number of words into the pool. Missing words count as 0. */
export function mixPool(words: readonly number[]): number[] {
  let multiplier = 0x43b0d7e5;
  const hash = (word: number): number => {
    const masked = word ^ multiplier;
    multiplier = Math.imul(multiplier, 0x931e8875);
    return fold(Math.imul(masked, multiplier));
  };
  const pool = [hash(words[0] ?? 0), hash(words[1] ?? 0), hash(words[2] ?? 0), hash(words[3] ?? 0)];
  for (let from = 0; from < Math.max(POOL_SIZE, words.length); from++) {
    const word = (from < POOL_SIZE ? pool[from] : words[from]) as number;
    for (let to = 0; to < POOL_SIZE; to++) {
      if (to !== from) pool[to] = fold(Math.imul(0xca01f9dd, pool[to] as number) - Math.imul(0x4973f715, hash(word)));
    }
  }
  return pool;
}

/** The first `count` unsigned words that the pool stands for. */
export function expandPool(pool: readonly number[], count: number): number[] {
  const words = new Array<number>(count);
  let multiplier = 0x8b51f9dd | 0;
  for (let index = 0; index < count; index++) {
    const masked = (pool[index % POOL_SIZE] as number) ^ multiplier;
    multiplier = Math.imul(multiplier, 0x58f38ded);
    words[index] = fold(Math.imul(masked, multiplier)) >>> 0;
  }
  return words;
}
