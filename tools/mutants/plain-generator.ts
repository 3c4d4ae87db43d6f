// A correct generator that shares no code with ours, in parts that can each be swapped for a mistake.
import { hash } from "node:crypto";

type GlobalSeed = number | bigint | undefined;

export interface Context {
  globalSeed: GlobalSeed;
  task?: string;
  repetition?: number;
  prefix: string;
  log: Record<string, unknown>;
}

export interface Key {
  globalSeed: number | bigint;
  task: string;
  repetition: number | undefined;
  path: string;
}

export interface Parts {
  seed(key: Key, context: Context): unknown;
  isDisabled(globalSeed: GlobalSeed): boolean;
  refusal(code: string): Error;
  readLog(log: Context["log"]): Context["log"];
  forTask(context: Context, task: string): Context;
  forRepetition(context: Context, repetition: number): Context;
  child(context: Context, name: string): Context;
}

export function seedOf({ globalSeed, task, repetition, path }: Key): number {
  const message = JSON.stringify([String(globalSeed), task, repetition, path]);
  return Number.parseInt(hash("sha1", message).slice(0, 8), 16) >>> 1;
}

const CORRECT: Parts = {
  seed: seedOf,
  isDisabled: (globalSeed) => globalSeed === undefined,
  refusal: (code) => Object.assign(new Error(code), { name: "SeedingError", code }),
  readLog: (log) => ({ ...log }),
  forTask: ({ globalSeed }, task) => ({ globalSeed, task, prefix: "", log: {} }),
  forRepetition: (context, repetition) => ({ ...context, repetition }),
  child: (context, name) => ({ ...context, prefix: context.prefix || name ? `${context.prefix}${name}/` : "" }),
};

function assemble(parts: Parts, context: Context): object {
  return {
    globalSeed: context.globalSeed,
    get seedLog() {
      return parts.readLog(context.log);
    },
    forTask: (task: string) => assemble(parts, parts.forTask(context, task)),
    forRepetition: (repetition: number) => assemble(parts, parts.forRepetition(context, repetition)),
    child: (name: string) => assemble(parts, parts.child(context, name)),
    deriveSeed(name: string, { perRepetition = true } = {}) {
      const { globalSeed, task, repetition, prefix, log } = context;
      if (parts.isDisabled(globalSeed)) return undefined;
      if (task === undefined) throw parts.refusal("missing-task");
      if (perRepetition && repetition === undefined) throw parts.refusal("missing-repetition");
      const key = {
        globalSeed: globalSeed ?? 0,
        task,
        repetition: perRepetition ? repetition : undefined,
        path: prefix + name,
      };
      const value = parts.seed(key, context);
      // An assignment would lose the path `__proto__`.
      Object.defineProperty(log, key.path, { value, enumerable: true, writable: true, configurable: true });
      return value;
    },
  };
}

export function plainGenerator(globalSeed: GlobalSeed, changes: Partial<Parts> = {}): object {
  return assemble({ ...CORRECT, ...changes }, { globalSeed, prefix: "", log: {} });
}
