import type { ProbeReport } from "@seedpath/spec/types/probe-report";

export type Sample = Omit<ProbeReport["replies"][number], "text_id"> & { text: string };
export type Finding = Pick<ProbeReport, "verdict" | "reason">;
type Pair = [Sample, Sample];

/**
 * If two replies with the same seed share a prefix that is this many characters longer than any other pair's, the seed
 * is taken to have had an effect.
 */
const TELLING_PREFIX = 20;

const countDistinct = (samples: Sample[], of: (sample: Sample) => unknown = ({ text }) => text): number =>
  new Set(samples.map(of)).size;

const pairsOf = (samples: Sample[]): Pair[] =>
  samples.flatMap((first, index) => samples.slice(index + 1).map((second): Pair => [first, second]));

const shareSeed = ([first, second]: Pair): boolean => first.seed !== null && first.seed === second.seed;
const match = ([first, second]: Pair): boolean => first.text === second.text;

function sharedPrefix([{ text: first }, { text: second }]: Pair): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

const LOW_VARIETY: Finding = {
  verdict: "inconclusive",
  reason: "Different seeds sometimes gave one reply, so equal replies prove nothing.",
};

/** Gives the verdict when some replies with the same seed differed. */
function judgeMismatch(samples: Sample[], repeats: Pair[]): Finding {
  const moved = (of: (sample: Sample) => unknown): boolean => countDistinct(samples.filter(of), of) > 1;
  if (moved(({ model }) => model) || moved(({ fingerprint }) => fingerprint)) {
    return { verdict: "backend-changed", reason: "The model or fingerprint moved, and replies to one seed differed." };
  }
  const others = pairsOf(samples).filter((pair) => !shareSeed(pair));
  if (others.some((pair) => pair[0].seed !== pair[1].seed && match(pair))) return LOW_VARIETY;
  if (repeats.filter((pair) => pair.every(({ phase }) => phase === "serial")).every(match)) {
    return { verdict: "unstable", reason: "Each seed repeated its reply one request at a time, but not concurrently." };
  }
  if (repeats.some(match)) return { verdict: "unstable", reason: "A seed repeated its reply only sometimes." };
  const telling = Math.max(...others.filter((pair) => !match(pair)).map(sharedPrefix)) + TELLING_PREFIX;
  if (repeats.filter((pair) => sharedPrefix(pair) >= telling).length * 2 >= repeats.length) {
    return { verdict: "unstable", reason: "Replies to one seed began alike, and then drifted apart." };
  }
  return { verdict: "ignored", reason: "The server took the seeds, and none ever repeated its reply." };
}

/**
 * A cache and a server with a default seed both repeat unseeded replies too. `survivesCache` tells them apart with one
 * more request.
 */
export async function judge(samples: Sample[], survivesCache: () => Promise<boolean>): Promise<Finding> {
  if (samples.some(({ text }) => text.trim() === "")) {
    return { verdict: "inconclusive", reason: "Some replies were empty, and those cannot be compared." };
  }
  const seeded = samples.filter(({ seed }) => seed !== null);
  const repeats = pairsOf(seeded).filter(shareSeed);
  if (!repeats.every(match)) return judgeMismatch(samples, repeats);
  if (countDistinct(seeded) === 1) return { verdict: "constant", reason: "Every seed gave the same reply." };
  if (countDistinct(seeded) < countDistinct(seeded, ({ seed }) => seed)) return LOW_VARIETY;
  const controls = samples.filter(({ seed }) => seed === null);
  if (countDistinct(controls) === 1 && !(await survivesCache())) {
    return {
      verdict: "constant",
      reason: "Only identical requests repeated, with or without a seed, as from a cache.",
    };
  }
  if (samples.some(({ phase }) => phase === "concurrent")) {
    return { verdict: "honoured", reason: "Each seed repeated its own reply, serially and concurrently." };
  }
  return {
    verdict: "honoured",
    reason: "Each seed repeated its own reply. The server took only one request at a time.",
  };
}
