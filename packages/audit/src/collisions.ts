export interface Collision {
  seed: number;
  /** Where in the list the seed stands. */
  positions: number[];
}

/** How many values occur more than once in a list of seeds, and where the lowest `most` of them stand. */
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
