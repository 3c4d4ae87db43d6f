// Checks that different seeds give different episodes. Real seeds have up to 53 bits, and an environment that clamps or
// rounds them may still look right with the small seeds that its author tried.
import { keepAction } from "./actions.js";
import type { Frame, Player } from "./player.js";
import { firstDifference, snapshot } from "./snapshot.js";
import { type Bench, onFreshInstances, type Policy, type Recording } from "./trials.js";

/** How many real seeds, and how many small ones, are played at most. */
const SEEDS = 128;
/** An environment that gives more different episodes than this is taken to use its seed properly. */
export const MANY_EPISODES = 32;
/** This many seeds are enough that an environment with only one coin toss is not reported by chance. */
const OTHER_SEEDS = 32;
const FALSE_ALARM = 1e-9;

/** An episode without its `info`, where an environment may echo a seed that it does not use. */
type Course = Pick<Recording, "actions" | "frames">;

type Start = (player: Player) => Promise<Frame>;

/**
 * Plays an episode and returns true if it differs from all the known ones. While it still equals a known episode, it
 * uses that episode's actions, so that only the seed can make it differ. If `remember` is set, a new episode is added
 * to the known ones.
 */
function isNew(bench: Bench, policy: Policy, known: Course[], start: Start, remember: boolean): Promise<boolean> {
  return bench.withPlayer(async (player) => {
    const course: Course = { actions: [], frames: [] };
    let equal = known;
    for (let frame = await start(player), step = 0; ; step++) {
      course.frames.push(snapshot(frame.fields, [...bench.ignore, "info"]));
      equal = equal.filter(({ frames }) => !firstDifference(frames[step], course.frames[step]));
      if (frame.ended || step === policy.maxSteps || (equal.length === 0 && !remember)) break;
      const action = equal[0]?.actions[step] ?? keepAction(await policy.chooseAction(policy.rng, frame.result));
      course.actions.push(action);
      frame = await player.step(action());
    }
    if (equal.length === 0 && remember) known.push(course);
    return equal.length === 0;
  });
}

function ways(total: number, chosen: number): number {
  return chosen === 0 ? 1 : (ways(total - 1, chosen - 1) * total) / chosen;
}

/**
 * Bounds the chance that an environment which treats all seeds alike shows only `distinct` episodes for the real seeds,
 * and yet `outside` others for the small ones. If a share q of its episodes lies outside those few, the first needs
 * (1 - q)^(SEEDS - distinct) and the second q^outside, and no q makes both likely.
 */
function chanceOf(distinct: number, outside: number): number {
  const repeats = SEEDS - distinct;
  const q = outside / (outside + repeats);
  return ways(SEEDS, distinct) * ways(SEEDS, outside) * (1 - q) ** repeats * q ** outside;
}

/** Other actions may reach randomness that the first ones missed. Episode 0 is left out, as its seed is not a real one. */
async function differsUnderOtherActions({ withPlayer, ignore }: Bench, recordings: Recording[]): Promise<boolean> {
  const others = Array.from({ length: OTHER_SEEDS }, (_, index): Recording => {
    const recording = recordings[1 + (index % (recordings.length - 1))] as Recording;
    return { ...recording, episode: recordings.length + index, frames: recording.framesWithoutInfo };
  });
  return Boolean(await onFreshInstances({ withPlayer, ignore: [...ignore, "info"] }, others));
}

/**
 * Describes how the environment loses its seed, or returns `undefined` if it does not. `expected` is the option
 * `distinctEpisodes`.
 */
export async function findLostSeed(
  bench: Bench,
  policy: Policy,
  recordings: Recording[],
  expected: number,
): Promise<string | undefined> {
  const known: Course[] = [];
  for (let episode = 1; episode <= SEEDS; episode++) {
    await isNew(bench, policy, known, (player) => player.resetWithLargeSeed(episode), true);
    if (known.length > MANY_EPISODES) return undefined;
  }
  const few = known.length === 1 ? "one episode" : `only ${known.length} different episodes`;
  const found = `With the same actions, ${SEEDS} full-size seeds gave ${few}`;
  let outside = 0;
  for (let seed = 1; seed <= SEEDS; seed++) {
    if (await isNew(bench, policy, known, (player) => player.resetWithSeed(seed), false)) outside++;
  }
  if (chanceOf(known.length, outside) < FALSE_ALARM) {
    return `${found}, but ${outside} of the seeds 1 to ${SEEDS} gave others. Look for a seed that is clamped or rounded.`;
  }
  if (known.length < expected)
    return `${found}, not the ${expected} of distinctEpisodes. Look for code that drops part of the seed.`;
  if (known.length > 1 || (await differsUnderOtherActions(bench, recordings))) return undefined;
  return `${found}. Draw from the seed that reset is given, or pass { stochastic: false } if nothing is random.`;
}
