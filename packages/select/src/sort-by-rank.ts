import { byCodePoint } from "@seedpath/core/internal";
import { RANK_COUNT } from "./cost.js";
import { duplicateKey } from "./entries.js";

/**
 * The positions of the keys in ascending rank, by rules select-2 and select-3. Ranks are uniform, so a bucket sort
 * takes linear time, where sorting a million keys by comparison would take longer than hashing them.
 */
export function sortByRank(keys: string[], ranks: number[]): Uint32Array {
  const bucketOf = (rank: number): number => Math.floor((rank / RANK_COUNT) * ranks.length);
  const starts = new Uint32Array(ranks.length + 2);
  for (const rank of ranks) (starts[bucketOf(rank) + 1] as number)++;
  for (let bucket = 1; bucket < starts.length; bucket++) (starts[bucket] as number) += starts[bucket - 1] as number;

  const ends = starts.slice();
  const sorted = new Uint32Array(ranks.length);
  ranks.forEach((rank, position) => {
    const bucket = bucketOf(rank);
    let at = (ends[bucket] as number)++;
    for (; at > (starts[bucket] as number); at--) {
      const other = sorted[at - 1] as number;
      const comparison =
        (ranks[other] as number) - rank || byCodePoint(keys[other] as string, keys[position] as string);
      if (comparison === 0) throw duplicateKey(keys[position] as string);
      if (comparison < 0) break;
      sorted[at] = other;
    }
    sorted[at] = position;
  });
  return sorted;
}
