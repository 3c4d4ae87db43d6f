import { SeedingError } from "@seedpath/core";
import { checkOptions, describe, isIndex } from "@seedpath/core/internal";
import { defaultRng, type Rng } from "@seedpath/random";
import { invalidEnvironment, type MaybePromise } from "../calls.js";
import { checkSeedBits, type SeedBits } from "../seed-bits.js";
import { playerFor } from "./player.js";
import { findLostSeed, MANY_EPISODES } from "./seed-use.js";
import {
  type Bench,
  onFreshInstances,
  onOneInstance,
  type Recording,
  record,
  sideBySide,
  type Trial,
} from "./trials.js";

/** What `checkEnvironment` can check: anything with `reset` and `step`. */
export interface CheckableEnvironment {
  reset(first: never): unknown;
  step(action: never): unknown;
}

/** The options of `checkEnvironment`. */
export interface CheckOptions<Env extends CheckableEnvironment = CheckableEnvironment> {
  /** Picks an action, given a seeded random stream and the last result. The actions are recorded and replayed. */
  chooseAction(rng: Rng, last: Awaited<ReturnType<Env["reset" | "step"]>>): MaybePromise<Parameters<Env["step"]>[0]>;
  /**
   * Returns the instance that an `Environment` is reset with. It must be the same problem each time. Return a new
   * object if your dynamics change it.
   */
  makeInstance?(): MaybePromise<Parameters<Env["reset"]>[0]>;
  /** How many episodes to compare, at least 2. The default is 10. */
  episodes?: number | undefined;
  /** The number of steps after which an episode is cut short. The default is 1000. */
  maxSteps?: number | undefined;
  /** Fields that may differ, such as `info.elapsed`. */
  ignore?: readonly string[] | undefined;
  /** False for an environment without randomness, whose seed changes nothing. The default is true. */
  stochastic?: boolean | undefined;
  /** The smallest number of different episodes that 128 seeds must give with the same actions. It can be 1 to 32. */
  distinctEpisodes?: number | undefined;
  /**
   * How many bits the seeds of an unwrapped environment have. The default is 53. A `GymEnvironment` uses its own
   * `seedBits`.
   */
  seedBits?: SeedBits | undefined;
}

/** The first thing that `checkEnvironment` found wrong. An ignored seed has no episode, step or field. */
export interface EnvironmentProblem {
  kind: "not-repeatable" | "ignored-seed" | "state-leak" | "shared-state";
  message: string;
  /** Counted from 0. */
  episode?: number;
  /** The step at which the difference appeared. Step 0 is the reset. */
  step?: number;
  /** Such as `observation[2]` or `info.score`. */
  field?: string;
}

/** What `checkEnvironment` gives. */
export type EnvironmentReport = { ok: true; problem?: undefined } | { ok: false; problem: EnvironmentProblem };

const TRIALS = {
  "not-repeatable": {
    trial: onFreshInstances,
    setting: "on a second new instance",
    suspects: "Math.random, the clock or other state that the seed does not set",
  },
  "state-leak": {
    trial: onOneInstance,
    setting: "on an instance that had played other episodes",
    suspects: "state that reset does not clear",
  },
  "shared-state": {
    trial: sideBySide,
    setting: "while another instance was running",
    suspects: "a generator or other state that instances share",
  },
} satisfies Record<string, { trial: Trial; setting: string; suspects: string }>;

async function find(
  kind: keyof typeof TRIALS,
  bench: Bench,
  recordings: Recording[],
): Promise<EnvironmentProblem | undefined> {
  const { trial, setting, suspects } = TRIALS[kind];
  const divergence = await trial(bench, recordings);
  if (!divergence) return undefined;
  const { episode, step, field, expected, actual } = divergence;
  const place = `Episode ${episode}, ${step === 0 ? "at its reset" : `step ${step}`}`;
  const message = `${place}: ${field} was ${expected}, but ${actual} ${setting}. Look for ${suspects}.`;
  return { kind, message, episode, step, field };
}

function benchFor(
  make: () => unknown,
  makeInstance: () => unknown,
  ignore: readonly string[],
  seedBits?: SeedBits,
): Bench {
  const seen = new WeakSet<object>();
  const withPlayer: Bench["withPlayer"] = async (use) => {
    const env = (await make()) as object;
    const player = playerFor(env, makeInstance, seedBits);
    if (seen.has(env))
      throw invalidEnvironment("The function returned the same environment twice. It must make a new one each time.");
    seen.add(env);
    try {
      return await use(player);
    } finally {
      await player.close();
    }
  };
  return { withPlayer, ignore };
}

function demand(valid: boolean, what: string, value: unknown, expected: string): void {
  if (!valid) throw new SeedingError("invalid-options", `The ${what} is ${describe(value)}. Pass ${expected}.`);
}

/**
 * Checks that an environment's episodes depend on their seed and actions alone, by comparing whole episodes exactly on
 * fresh, reused and interleaved instances. `make` gives a new `Environment`, `GymEnvironment` or Gymnasium-style object.
 *
 * @example
 * ```ts
 * const make = () => ({
 *   reset: ({ seed }: { seed?: number }) => ({ observation: seed }),
 *   step: (stop: boolean) => ({ observation: 0, reward: Math.random(), terminated: stop }),
 * });
 * const { problem } = await checkEnvironment(make, { chooseAction: () => true });
 * problem?.field; // => "reward"
 * ```
 * @throws A `SeedingError` for bad options. A problem of the environment is in the report, and is not thrown.
 */
export async function checkEnvironment<Env extends CheckableEnvironment>(
  make: () => MaybePromise<Env>,
  options: CheckOptions<NoInfer<Env>>,
): Promise<EnvironmentReport> {
  checkOptions(
    options,
    ["chooseAction", "makeInstance", "episodes", "maxSteps", "ignore", "stochastic", "distinctEpisodes", "seedBits"],
    "checkEnvironment",
  );
  const { chooseAction, makeInstance = () => undefined, episodes = 10, maxSteps = 1000 } = options;
  const { ignore = [], stochastic = true, distinctEpisodes = 1, seedBits } = options;
  demand(typeof make === "function", "first argument", make, "a function that makes a new environment");
  demand(typeof chooseAction === "function", "option chooseAction", chooseAction, "a function: (rng, last) => action");
  demand(typeof makeInstance === "function", "option makeInstance", makeInstance, "a function");
  demand(isIndex(episodes) && episodes >= 2, "option episodes", episodes, "an integer from 2 up");
  demand(isIndex(maxSteps) && maxSteps >= 1, "option maxSteps", maxSteps, "an integer from 1 up");
  demand(Array.isArray(ignore) && !ignore.includes(""), "option ignore", ignore, 'field names, such as ["info.time"]');
  demand(typeof stochastic === "boolean", "option stochastic", stochastic, "true or false");
  const most = stochastic ? MANY_EPISODES : 1;
  const isCount = isIndex(distinctEpisodes) && distinctEpisodes >= 1 && distinctEpisodes <= most;
  demand(isCount, "option distinctEpisodes", distinctEpisodes, `an integer from 1 to ${most}`);
  if (seedBits !== undefined) checkSeedBits(seedBits);

  const bench = benchFor(make, makeInstance, ignore, seedBits);
  const policy = { chooseAction, rng: defaultRng(1), maxSteps };
  const recordings: Recording[] = [];
  for (let episode = 0; episode < episodes; episode++) recordings.push(await record(bench, episode, policy));
  async function findIgnoredSeed(): Promise<EnvironmentProblem | undefined> {
    const message = stochastic ? await findLostSeed(bench, policy, recordings, distinctEpisodes) : undefined;
    return message === undefined ? undefined : { kind: "ignored-seed", message };
  }
  // The check for an ignored seed runs before the check for leaked state, because a private random generator that is
  // never reseeded would fail both.
  const problem =
    (await find("not-repeatable", bench, recordings)) ??
    (await findIgnoredSeed()) ??
    (await find("state-leak", bench, recordings)) ??
    (await find("shared-state", bench, recordings));
  return problem ? { ok: false, problem } : { ok: true };
}
