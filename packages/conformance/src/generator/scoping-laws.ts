import {
  Breach,
  type CheckedGenerator,
  CONSTANT,
  demandEqual,
  enter,
  type Law,
  refusalCode,
  seedAlone,
  show,
} from "./law.js";
import { demandOptionsKept } from "./lost-options.js";

function demandRefusal(code: string, situation: string, derive: () => unknown): void {
  let outcome: string;
  try {
    outcome = `gave ${show(derive())}`;
  } catch (error) {
    if (refusalCode(error) === code) return;
    outcome = `threw ${refusalCode(error) ?? String(error)}`;
  }
  throw new Breach(`${situation}, deriveSeed ${outcome}. It must throw a SeedingError with the code ${code}.`);
}

/** A log without a prototype is as good as any. */
const logOf = (generator: CheckedGenerator): object => ({ ...generator.seedLog });

export const scopingLaws: Law[] = [
  {
    name: "required-errors",
    check(factory, inputs) {
      const { globalSeed, task, repetition, path } = inputs;
      const root = factory(globalSeed);
      demandRefusal("missing-task", "Without a task", () => root.deriveSeed(path, CONSTANT));
      demandRefusal("missing-task", "Without a task", () => root.forRepetition(repetition).deriveSeed(path));
      const forTask = root.forTask(task);
      demandRefusal("missing-repetition", "Without a repetition", () => forTask.deriveSeed(path));
      const nextTask = enter(factory, inputs).forTask(`${task}2`);
      demandRefusal("missing-repetition", "After forTask, which clears the repetition", () =>
        nextTask.deriveSeed(path),
      );
    },
  },
  {
    name: "fresh-log-per-task",
    check(factory, { globalSeed, task, path }) {
      const root = factory(globalSeed);
      const first = root.forTask(task);
      first.deriveSeed(path, CONSTANT);
      const before = logOf(first);
      for (const next of [root.forTask(`${task}2`), root.forTask(task), first.forTask(task)]) {
        demandEqual(logOf(next), {}, "Just after forTask, seedLog");
        next.deriveSeed(`${path}2`, CONSTANT);
      }
      demandEqual(logOf(first), before, "After other tasks derived seeds, the first one's seedLog");
    },
  },
  {
    name: "shared-log-within-task",
    check(factory, { globalSeed, task, repetition, path }) {
      const forTask = factory(globalSeed).forTask(task);
      const run = forTask.forRepetition(repetition);
      const nextRun = forTask.forRepetition(repetition + 1);
      // Every JavaScript object inherits a member of this name.
      const constant = { constructor: run.deriveSeed("constructor", CONSTANT) };
      const first = { ...constant, [path]: run.deriveSeed(path) };
      demandEqual(logOf(run), first, "After a repetition derived seeds, its seedLog");
      const expected = { ...constant, [path]: nextRun.deriveSeed(path) };
      demandEqual(logOf(forTask), expected, "After two repetitions derived seeds, the task's seedLog");
      demandEqual(logOf(run), expected, "After two repetitions derived seeds, the first one's seedLog");
    },
  },
  {
    name: "log-is-a-copy",
    check(factory, inputs) {
      const run = enter(factory, inputs);
      run.deriveSeed(inputs.path);
      const before = logOf(run);
      const handedOut = run.seedLog;
      // Reflect does not throw on a frozen copy.
      Reflect.set(handedOut, inputs.path, -1);
      demandEqual(logOf(run), before, "After its reader changed an earlier copy, seedLog");
    },
  },
  {
    name: "scoping-leaves-the-original",
    check(factory, inputs) {
      const { task, repetition, path } = inputs;
      const run = enter(factory, inputs);
      const seed = run.deriveSeed(path);
      run.forRepetition(repetition + 1);
      run.child?.(path);
      run.forTask(`${task}2`);
      demandEqual(run.deriveSeed(path), seed, "After others were scoped from it, a generator's seed");
    },
  },
  {
    name: "state-kept-through-scoping",
    check(factory, inputs) {
      const { globalSeed, task, repetition, path } = inputs;
      const run = enter(factory, inputs);
      for (const generator of [factory(globalSeed), run]) {
        demandEqual(String(generator.globalSeed), String(globalSeed), "globalSeed");
      }
      const roundabout = run
        .forTask(`${task}2`)
        .forTask(task)
        .forRepetition(repetition + 1)
        .forRepetition(repetition);
      demandEqual(roundabout.deriveSeed(path), run.deriveSeed(path), "After scoping away and back, the seed");
      demandOptionsKept(factory, inputs);
    },
  },
  {
    name: "children",
    check(factory, inputs) {
      const { task, repetition, path } = inputs;
      const run = enter(factory, inputs);
      const child = run.child?.("a").child?.("b").child?.("b");
      if (!child) return;
      const fullPath = `a/b/b/${path}`;
      const seed = seedAlone(factory, { ...inputs, path: fullPath });
      demandEqual(
        child.deriveSeed(path),
        seed,
        `Through child('a').child('b').child('b'), the seed of ${show(fullPath)}`,
      );
      demandEqual(logOf(run), { [fullPath]: seed }, "After a child derived a seed, its parent's seedLog");
      demandEqual(child.forRepetition(repetition).deriveSeed(path), seed, "After forRepetition, a child's seed");
      const unprefixed = child.forTask(task).forRepetition(repetition).deriveSeed(path);
      demandEqual(unprefixed, seedAlone(factory, inputs), "After forTask, which clears the prefix, the seed");
    },
  },
];
