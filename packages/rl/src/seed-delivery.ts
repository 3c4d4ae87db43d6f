// Passes an episode's seed to a Gymnasium-style environment, and checks whether the wrappers on the way drop or change
// it.
import { isIndex } from "@seedpath/core/internal";
import { isPromiseLike } from "./calls.js";
import type { Episode } from "./episodes.js";
import type { GymLike } from "./gym.js";
import { pointToSeedBits } from "./seed-bits.js";

/** What Gymnasium's `unwrapped` leads to. An object without it is taken for the environment itself. */
export function innermost(env: GymLike): GymLike {
  const { unwrapped } = env as { unwrapped?: GymLike };
  return typeof unwrapped?.reset === "function" ? unwrapped : env;
}

/** Notes the seed of each reset of `base`, until the function that it returns is called. */
function watchResets(base: GymLike, seeds: unknown[]): (() => void) | undefined {
  const own = Object.getOwnPropertyDescriptor(base, "reset");
  const { reset } = base;
  function value(this: GymLike, ...args: Parameters<GymLike["reset"]>): unknown {
    const [first]: unknown[] = args;
    // A wrapper may adapt an environment whose `reset` takes the bare number.
    seeds.push(typeof first === "object" ? args[0]?.seed : first);
    return reset.apply(this, args);
  }
  if (!Reflect.defineProperty(base, "reset", { value, configurable: true, writable: true })) return undefined;
  return () => (own ? Reflect.defineProperty(base, "reset", own) : Reflect.deleteProperty(base, "reset"));
}

const alreadyWarned = new WeakSet<object>();

function warnOnce(env: GymLike, { index, arrivedSeed }: Episode, resets: number): void {
  if (alreadyWarned.has(env)) return;
  alreadyWarned.add(env);
  const fate = resets === 0 ? "skipped the reset" : arrivedSeed === undefined ? "dropped the seed" : "changed the seed";
  const result = arrivedSeed === undefined ? "has no episode_seed" : "names the seed that arrived";
  const fix = "Move that wrapper outside seedpath's wrapper, or make it pass the seed on.";
  console.warn(`seedpath: A wrapper ${fate} of episode ${index}, so info ${result}. ${fix}`);
}

/** Resets `env` for the episode, and sets the episode's `arrivedSeed`. It gives a promise only if `reset` does. */
export function resetFor(env: GymLike, episode: Episode, options: unknown): unknown {
  const { seed } = episode;
  const given = options === undefined ? { seed } : { seed, options: options as never };
  if (seed === undefined) return env.reset(given);

  const base = innermost(env);
  const seeds: unknown[] = [];
  const stopWatching = base === env ? undefined : watchResets(base, seeds);
  const succeed = (result: unknown): unknown => {
    stopWatching?.();
    // A wrapper that builds a new environment for each episode has reset one that was not being watched, so its seed is
    // unknown.
    if (!stopWatching || innermost(env) !== base) return result;
    // A later reset without a seed goes on from the last seeded one, so the episode still follows from that seed.
    const last = seeds.findLast((each) => each !== undefined && each !== null);
    const arrived = typeof last === "bigint" ? Number(last) : last;
    episode.arrivedSeed = isIndex(arrived) ? arrived : undefined;
    if (episode.arrivedSeed !== seed) warnOnce(env, episode, seeds.length);
    return result;
  };
  const fail = (error: unknown): never => {
    stopWatching?.();
    throw pointToSeedBits(error, seed);
  };
  let result: unknown;
  try {
    result = env.reset(given);
  } catch (error) {
    fail(error);
  }
  return isPromiseLike(result) ? Promise.resolve(result).then(succeed, fail) : succeed(result);
}
