export interface Collision {
  seed: number;
  /** The indices at which the seed occurs in the list. */
  positions: number[];
}

/**
 * Counts the values that occur more than once in a list of seeds, and gives the positions of the `most` lowest of them.
 */
export function findCollisions(seeds: Float64Array, most: number): { count: number; named: Collision[] } {
  const sorted = seeds.toSorted();
  const named = new Map<number, number[]>();
  let count = 0;
  for (let index = 1; index < sorted.length; index++) {
    const seed = sorted[index] as number;
    if (seed === sorted[index - 1] && seed !== sorted[index - 2] && count++ < most) named.set(seed, []);
  }
  const highestNamed = Math.max(...named.keys());
  seeds.forEach((seed, index) => {
    if (seed <= highestNamed) named.get(seed)?.push(index);
  });
  return { count, named: [...named].map(([seed, positions]) => ({ seed, positions })) };
}
