// The experiments of the checker. Each replays recorded actions in a setting where one kind of mistake shows.
import type { Rng } from "@seedpath/random";
import { type KeptAction, keepAction } from "./actions.js";
import type { Frame, Player } from "./player.js";
import { type FieldDifference, firstDifference, snapshot } from "./snapshot.js";

export interface Bench {
  /** Calls `use` with a new instance of the environment, and closes the instance afterwards. */
  withPlayer<T>(use: (player: Player) => Promise<T>): Promise<T>;
  ignore: readonly string[];
}

/** An episode as a fresh instance played it. Frame 0 is the reset, and frame n follows action n - 1. */
export interface Recording {
  episode: number;
  actions: KeptAction[];
  frames: unknown[];
  /** The same without `info`, where an environment may echo a seed that it does not use. */
  framesWithoutInfo: unknown[];
}

export interface Divergence extends FieldDifference {
  episode: number;
  step: number;
}

export type Trial = (bench: Bench, recordings: Recording[]) => Promise<Divergence | undefined>;

export interface Policy {
  chooseAction(rng: Rng, last: unknown): unknown;
  rng: Rng;
  maxSteps: number;
}

export function record(bench: Bench, episode: number, { chooseAction, rng, maxSteps }: Policy): Promise<Recording> {
  return bench.withPlayer(async (player) => {
    const recording: Recording = { episode, actions: [], frames: [], framesWithoutInfo: [] };
    let frame = await player.reset(episode);
    for (;;) {
      recording.frames.push(snapshot(frame.fields, bench.ignore));
      recording.framesWithoutInfo.push(snapshot(frame.fields, [...bench.ignore, "info"]));
      if (frame.ended || recording.actions.length === maxSteps) return recording;
      const action = keepAction(await chooseAction(rng, frame.result));
      recording.actions.push(action);
      frame = await player.step(action());
    }
  });
}

/** Replays recordings a step at a time, each on its own player, taking turns. */
async function replay(runs: [Player, Recording][], ignore: readonly string[]): Promise<Divergence | undefined> {
  const length = Math.max(...runs.map(([, { frames }]) => frames.length));
  for (let step = 0; step < length; step++) {
    for (const [player, { episode, actions, frames }] of runs) {
      if (step >= frames.length) continue;
      const frame: Frame = await (step === 0 ? player.reset(episode) : player.step(actions[step - 1]?.()));
      const difference = firstDifference(frames[step], snapshot(frame.fields, ignore));
      if (difference) return { episode, step, ...difference };
    }
  }
  return undefined;
}

async function firstOf<T>(items: T[], attempt: (item: T) => ReturnType<Trial>): ReturnType<Trial> {
  for (const item of items) {
    const divergence = await attempt(item);
    if (divergence) return divergence;
  }
  return undefined;
}

export const onFreshInstances: Trial = ({ withPlayer, ignore }, recordings) =>
  firstOf(recordings, (recording) => withPlayer((player) => replay([[player, recording]], ignore)));

/**
 * Plays the episodes in order on one instance, and then backwards. On the way back each episode is first abandoned
 * halfway, because a training loop may reset before an episode ends.
 */
export const onOneInstance: Trial = ({ withPlayer, ignore }, recordings) => {
  const half = (whole: Recording): Recording => ({
    ...whole,
    frames: whole.frames.slice(0, Math.ceil(whole.frames.length / 2)),
  });
  const order = [...recordings, ...recordings.toReversed().flatMap((recording) => [half(recording), recording])];
  return withPlayer((player) => firstOf(order, (recording) => replay([[player, recording]], ignore)));
};

export const sideBySide: Trial = ({ withPlayer, ignore }, recordings) =>
  firstOf(recordings, (recording) => {
    const other = recordings[(recording.episode + 1) % recordings.length] as Recording;
    const together = (first: Player, second: Player): ReturnType<Trial> =>
      replay(
        [
          [first, recording],
          [second, other],
        ],
        ignore,
      );
    return withPlayer((first) => withPlayer((second) => together(first, second)));
  });
