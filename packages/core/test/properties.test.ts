import { once } from "node:events";
import { Worker } from "node:worker_threads";
import fc from "fast-check";
import { expect, test } from "vitest";
import { buildManifest, DefaultSeedGenerator } from "../src/index.js";
import { schemes } from "../src/schemes.js";
import { sha256 as nodeSha256 } from "../src/sha256-node.js";
import { sha256 as portableSha256 } from "../src/sha256-portable.js";

fc.configureGlobal({ seed: 20261225 });

// A small alphabet makes equal names and separators within names common.
const text = fc.oneof(fc.string({ unit: fc.constantFrom(..."a0:/,1"), maxLength: 4 }), fc.string({ unit: "binary" }));
const options = fc.record({
  globalSeed: fc.oneof(fc.integer(), fc.bigInt()),
  scheme: fc.constantFrom("classic", "wide"),
});
const job = fc.record({ task: text, repetition: fc.nat(3), path: text, perRepetition: fc.boolean() });
const jobs = fc.array(job, { minLength: 1 });

/** A run whose jobs share one generator per task, as a benchmark's do. */
function startRun(rootOptions) {
  const root = new DefaultSeedGenerator(rootOptions);
  const tasks = new Map();
  function derive({ task, repetition, path, perRepetition }) {
    if (!tasks.has(task)) tasks.set(task, root.forTask(task));
    return tasks.get(task).forRepetition(repetition).deriveSeed(path, { perRepetition });
  }
  return { derive, manifest: () => buildManifest(tasks.values()) };
}

test("adding, removing or reordering components, tasks or repetitions changes no other seed", () => {
  const subsetAmongOthers = jobs.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: 1 }), jobs),
  );
  fc.assert(
    fc.property(options, subsetAmongOthers, (rootOptions, [all, kept, added]) => {
      const [first, second] = [startRun(rootOptions), startRun(rootOptions)];
      const before = new Map(all.map((each) => [each, first.derive(each)]));
      added.forEach(second.derive);
      expect(kept.map(second.derive)).toEqual(kept.map((each) => before.get(each)));
    }),
  );
});

test("child equals the flat path", () => {
  fc.assert(
    fc.property(options, text.filter(Boolean), fc.array(text), text, (rootOptions, first, more, name) => {
      const run = new DefaultSeedGenerator(rootOptions).forTask("t").forRepetition(0);
      const nested = [first, ...more].reduce((parent, part) => parent.child(part), run);
      expect(nested.deriveSeed(name)).toBe(run.deriveSeed([first, ...more, name].join("/")));
    }),
  );
});

test("a constant seed ignores the repetition", () => {
  fc.assert(
    fc.property(options, text, fc.maxSafeNat(), (rootOptions, path, repetition) => {
      const task = new DefaultSeedGenerator(rootOptions).forTask("t");
      const constant = { perRepetition: false };
      expect(task.forRepetition(repetition).deriveSeed(path, constant)).toBe(task.deriveSeed(path, constant));
    }),
  );
});

test("interleaved tasks give the seeds and the manifest of a serial run", async () => {
  await fc.assert(
    fc.asyncProperty(options, jobs, fc.scheduler(), async (rootOptions, all, scheduler) => {
      const [serial, interleaved] = [startRun(rootOptions), startRun(rootOptions)];
      const pending = all.map((each) => scheduler.schedule(Promise.resolve(each)).then(interleaved.derive));
      expect(await scheduler.waitFor(Promise.all(pending))).toEqual(all.map(serial.derive));
      expect(interleaved.manifest()).toBe(serial.manifest());
    }),
  );
});

test("worker threads give the seeds of a serial run", async () => {
  const work = fc
    .sample(fc.tuple(options, job, text), 300)
    .map(([rootOptions, { task, repetition, path }, prefix]) => ({
      generator: new DefaultSeedGenerator(rootOptions).forTask(task).forRepetition(repetition).child(prefix),
      path,
    }));
  const inWorkers = [0, 100, 200].map(async (from) => {
    const workerData = work
      .slice(from, from + 100)
      .map(({ generator, path }) => ({ context: JSON.stringify(generator), path }));
    return (await once(new Worker(new URL("fixtures/worker.js", import.meta.url), { workerData }), "message"))[0];
  });
  expect((await Promise.all(inWorkers)).flat()).toEqual(work.map(({ generator, path }) => generator.deriveSeed(path)));
});

test("distinct wide inputs hash distinct messages, because a message can be read back", () => {
  function readBack(bytes) {
    if (bytes.length === 0) return [];
    const start = bytes.indexOf(":") + 1;
    const end = start + Number(bytes.toString("utf8", 0, start - 1));
    return [bytes.toString("utf8", start, end), ...readBack(bytes.subarray(end + 1))];
  }
  fc.assert(
    fc.property(fc.bigInt(), job, (globalSeed, { task, repetition, path, perRepetition }) => {
      const written = perRepetition ? String(repetition) : undefined;
      const message = schemes.wide.head(String(globalSeed), task, written) + schemes.wide.tail(path);
      expect(readBack(Buffer.from(message))).toEqual([String(globalSeed), task, written ?? "", path]);
    }),
  );
});

test("the portable hash equals Node's", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: "binary", maxLength: 200, size: "max" }),
      (message) => portableSha256(message) === nodeSha256(message),
    ),
  );
});
