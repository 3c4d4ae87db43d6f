// Generators that each make one plausible, harmful mistake, written from the contract alone.
import { createHash, createHmac } from "node:crypto";
import { posix } from "node:path";
import { type Context, type Key, type Parts, plainGenerator, seedOf } from "./plain-generator.js";

type Factory = (globalSeed: number | bigint | undefined) => object;
type Log = Context["log"];

function withParts(changes: Partial<Parts>): Factory {
  return (globalSeed) => plainGenerator(globalSeed, changes);
}

function withSeed(seed: Parts["seed"]): Factory {
  return withParts({ seed });
}

function messageOf({ globalSeed, task, repetition, path }: Key): string {
  return JSON.stringify([String(globalSeed), task, repetition, path]);
}

function digestOf(data: string | Uint8Array): Buffer {
  return createHash("sha256").update(data).digest();
}

function hash31(data: string | Uint8Array): number {
  return digestOf(data).readUInt32BE(0) >>> 1;
}

export const subtleGenerators: { name: string; factory: Factory }[] = [
  // The paths "players/😀" and "players/😎" get the same seed.
  {
    name: "reads only the first half of a surrogate pair",
    factory: withSeed((key) => {
      const units = Uint16Array.from([...messageOf(key)], (character) => character.charCodeAt(0));
      return hash31(new Uint8Array(units.buffer));
    }),
  },
  // In the task "首都", the paths "turn/1" and "turn/2" get the same seed, because the end of the message is cut off.
  {
    name: "sizes a byte buffer by the number of characters",
    factory: withSeed((key) => {
      const message = messageOf(key);
      const bytes = new Uint8Array(message.length);
      new TextEncoder().encodeInto(message, bytes);
      return hash31(bytes);
    }),
  },
  // A task whose id is a prompt of 1,100 characters gives the same seed to every path in every repetition.
  {
    name: "cuts the message at the end of a scratch buffer",
    factory: (globalSeed) => {
      const scratch = Buffer.alloc(1024);
      return plainGenerator(globalSeed, { seed: (key) => hash31(scratch.subarray(0, scratch.write(messageOf(key)))) });
    },
  },
  // The tasks "price-$" and "price-$$" get the same seeds, because "$$" in a replacement stands for "$".
  {
    name: "fills a template with string replacement",
    factory: withSeed(({ globalSeed, task, repetition, path }) =>
      hash31(
        "[{seed},{repetition},{task},{path}]"
          .replace("{path}", JSON.stringify(path))
          .replace("{task}", JSON.stringify(task))
          .replace("{repetition}", String(repetition))
          .replace("{seed}", String(globalSeed)),
      ),
    ),
  },
  // The tasks "3.1" and "3.10" get the same seeds.
  {
    name: "reads numeric task ids as numbers",
    factory: withSeed((key) => {
      const isNumeric = /^\d+(\.\d+)?$/.test(key.task);
      return seedOf({ ...key, task: isNumeric ? String(Number(key.task)) : key.task });
    }),
  },
  // The paths "tools/read/../notes" and "tools/notes" get the same seed.
  {
    name: "normalises the path as a file path",
    factory: withSeed((key) => seedOf({ ...key, path: posix.normalize(key.path) })),
  },
  // The tasks "solve x²" and "solve x2" get the same seeds.
  {
    name: "folds compatibility characters in task ids",
    factory: withSeed((key) => seedOf({ ...key, task: key.task.normalize("NFKC") })),
  },
  // The global seeds 1000 and 1001 give the same run, because an odd last hexadecimal digit is dropped.
  {
    name: "decodes the global seed from unpadded hexadecimal",
    factory: withSeed(({ globalSeed, task, repetition, path }) => {
      const magnitude = globalSeed < 0 ? -globalSeed : globalSeed;
      const secret = Buffer.from(magnitude.toString(16).padStart(2, "0"), "hex");
      const message = JSON.stringify([globalSeed < 0, task, repetition, path]);
      return createHmac("sha256", secret).update(message).digest().readUInt32BE(0) >>> 1;
    }),
  },
  // The global seeds 1700000000000000000n and 1700000000000000001n give the same run.
  {
    name: "rounds a big global seed to a double",
    factory: withSeed((key) => seedOf({ ...key, globalSeed: Number(key.globalSeed) })),
  },
  // Repetition 1000 under the global seed 42 repeats repetition 0 under the global seed 43.
  {
    name: "reserves a thousand repetitions for each global seed",
    factory: withSeed(({ globalSeed, task, repetition, path }) => {
      const run = BigInt(globalSeed) * 1000n + BigInt(repetition ?? 0);
      return hash31(JSON.stringify([String(run), repetition === undefined, task, path]));
    }),
  },
  // Repetition 65535 gets the constant seeds, and repetition 65536 repeats repetition 0.
  {
    name: "packs the repetition into sixteen bits",
    factory: withSeed((key) => seedOf({ ...key, repetition: (key.repetition ?? -1) & 0xffff })),
  },
  // The paths "team/1/turn/2" and "team/2/turn/1" get the same seed.
  {
    name: "adds up the hashes of the path segments",
    factory: withSeed((key) => {
      const sum = key.path.split("/").reduce((total, segment) => total + hash31(segment), 0);
      return seedOf({ ...key, path: String(sum) });
    }),
  },
  // Under the global seed 42, "solver" and "judge" differ in the same bits as they do under the global seed 43.
  {
    name: "mixes in the global seed after hashing",
    factory: withSeed((key) => seedOf({ ...key, globalSeed: 0 }) ^ hash31(String(key.globalSeed))),
  },
  // The paths "a/b/c/d/e/f/g/turn/1" and "a/b/c/d/e/f/g/turn/2" get the same seed, as the ninth segment is dropped.
  {
    name: "expects a split limit to keep the remainder",
    factory: withSeed((key) => {
      const start = hash31(messageOf({ ...key, path: "" }));
      return key.path.split("/", 8).reduce((parent, segment) => hash31(`${parent}/${segment}`), start);
    }),
  },
  // Among 10,000 paths, hundreds get the same seed, because every invalid byte becomes the same character.
  {
    name: "passes the digest through text",
    factory: withSeed((key) => hash31(digestOf(messageOf(key)).toString("utf8", 0, 4))),
  },
  // Over 99% of seeds are multiples of 4, so a choice among four answers by `seed % 4` is biased.
  {
    name: "loses low bits in a floating-point multiplication",
    factory: withSeed((key) => (digestOf(messageOf(key)).readUInt32BE(0) * 1103515245 + 12345) & 0x7fffffff),
  },
  // Among 20,000 tasks, about a dozen pairs share the seed of every path in every repetition.
  {
    name: "shortens the task to six hexadecimal digits",
    factory: withSeed((key) => seedOf({ ...key, task: digestOf(key.task).toString("hex").slice(0, 6) })),
  },
  // Once "agents/Aa" has a seed, "agents/BB" gets that seed in place of its own.
  {
    name: "keys a cache by a weak hash code",
    factory: (globalSeed) => {
      const cache = new Map<number, number>();
      return plainGenerator(globalSeed, {
        seed(key) {
          let code = 0;
          for (const byte of Buffer.from(messageOf(key))) code = (Math.imul(code, 31) + byte) | 0;
          const seed = cache.get(code) ?? seedOf(key);
          cache.set(code, seed);
          return seed;
        },
      });
    },
  },
  // Once "turn/1" has a seed in repetition 10, "turn/11" gets that seed in repetition 0 in place of its own.
  {
    name: "runs path and repetition together in a cache key",
    factory: (globalSeed) => {
      const caches = new WeakMap<Log, Map<string, number>>();
      return plainGenerator(globalSeed, {
        seed(key, { log }) {
          const cache = caches.get(log) ?? new Map<string, number>();
          const id = `${key.path}${key.repetition}`;
          const seed = cache.get(id) ?? seedOf(key);
          caches.set(log, cache.set(id, seed));
          return seed;
        },
      });
    },
  },
  // Asked again after 4,096 other derivations, "judge" gets the seed of the component that took its slot.
  {
    name: "reuses a cache slot without forgetting its old key",
    factory: (globalSeed) => {
      const slots = new Map<string, number>();
      const seeds = new Uint32Array(4096);
      return plainGenerator(globalSeed, {
        seed(key) {
          const id = messageOf(key);
          let slot = slots.get(id);
          if (slot === undefined) {
            slot = slots.size % seeds.length;
            slots.set(id, slot);
            seeds[slot] = seedOf(key);
          }
          return seeds[slot];
        },
      });
    },
  },
  // A subtree at child("worker").child("worker") gets the seeds of its parent at child("worker").
  {
    name: "skips a child that repeats the last segment",
    factory: withParts({
      child: (context, name) =>
        `/${context.prefix}`.endsWith(`/${name}/`) ? context : { ...context, prefix: `${context.prefix}${name}/` },
    }),
  },
  // After child("solver").forRepetition(0), a later child("judge").forRepetition(0) gets the seeds of the solver.
  {
    name: "remembers repetition scopes without their prefix",
    factory: (globalSeed) => {
      const scopes = new WeakMap<Log, Map<number, Context>>();
      return plainGenerator(globalSeed, {
        forRepetition(context, repetition) {
          const known = scopes.get(context.log) ?? new Map<number, Context>();
          const scope = known.get(repetition) ?? { ...context, repetition };
          scopes.set(context.log, known.set(repetition, scope));
          return scope;
        },
      });
    },
  },
  // A retry that calls forTask("t") on the generator of task "t" reports the seeds of the failed attempt as its own.
  {
    name: "keeps the log when the same task is entered again",
    factory: withParts({
      forTask: ({ globalSeed, task: current, log }, task) => ({
        globalSeed,
        task,
        prefix: "",
        log: task === current ? log : {},
      }),
    }),
  },
  // A log that was read after repetition 0 still shows that seed for "solver" after repetition 1 has replaced it.
  {
    name: "refreshes a log snapshot only when the log grows",
    factory: (globalSeed) => {
      const snapshots = new WeakMap<Log, Log>();
      return plainGenerator(globalSeed, {
        readLog(log) {
          const last = snapshots.get(log);
          const snapshot = last && Object.keys(last).length === Object.keys(log).length ? last : { ...log };
          snapshots.set(log, snapshot);
          return { ...snapshot };
        },
      });
    },
  },
  // A component named "constructor" gets a seed but is missing from the log.
  {
    name: "mistakes inherited properties for logged paths",
    factory: withParts({
      readLog(log) {
        const copy: Log = {};
        for (const [path, seed] of Object.entries(log)) {
          if (!(path in copy)) copy[path] = seed;
        }
        return copy;
      },
    }),
  },
];
