import { fail } from "node:assert";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { checkSeedGenerator } from "@seedpath/conformance";
import { DefaultSeedGenerator, SeedingError } from "@seedpath/core";
import { describe, expect, test, vi } from "vitest";
import { plainGenerator, seedOf } from "../../../tools/mutants/plain-generator.js";

const hashOf = (parts) =>
  createHash("md5")
    .update(JSON.stringify(parts.map(String)))
    .digest()
    .readUInt32BE(0);
const changed = (parts) => (globalSeed) => plainGenerator(globalSeed, parts);

class Salted extends DefaultSeedGenerator {
  constructor(options) {
    super(options);
    this.salt = options.salt ?? "";
  }
  computeSeed(_path, components) {
    return hashOf([this.salt, ...components]);
  }
}

/** Its fields differ between a root and a scoped generator, and it hashes its context rather than its arguments. */
class Busy extends DefaultSeedGenerator {
  static built = 0;
  serial = Busy.built++;
  isRoot = this.taskId === undefined;
  label = this.taskId ?? "none";
  cache = new Map();
  computeSeed(path, components) {
    const key = [this.globalSeed, this.label, components.length === 4 ? this.repIndex : "constant", path];
    this.cache.set(String(key), hashOf(key));
    return hashOf(key);
  }
}

function withoutChild(generator) {
  return Object.assign(Object.create(generator), {
    child: undefined,
    forTask: (task) => withoutChild(generator.forTask(task)),
    forRepetition: (repetition) => withoutChild(generator.forRepetition(repetition)),
  });
}

describe("raises no false alarm", () => {
  const correct = {
    "classic, with its colon ambiguity": (globalSeed) => new DefaultSeedGenerator({ globalSeed }),
    "a subclass that keeps its salt": (globalSeed) => new Salted({ globalSeed, salt: "pepper" }),
    "a subclass with flags, counters and caches": (globalSeed) => new Busy({ globalSeed }),
    "a generator without child": (globalSeed) => withoutChild(plainGenerator(globalSeed)),
    "seeds of 28 bits, the fewest that are sure to pass": changed({ seed: (key) => seedOf(key) % 2 ** 28 }),
    "seeds below a billion": changed({ seed: (key) => seedOf(key) % 1e9 }),
    "the scheme wide": (globalSeed) => new DefaultSeedGenerator({ globalSeed, scheme: "wide" }),
    "a refusal of long names": changed({ seed: (key) => (key.path.length > 255 ? fail("too long") : seedOf(key)) }),
    "fields joined with a slash": changed({ seed: (key) => hashOf([Object.values(key).join("/")]) }),
    "a frozen log": changed({ readLog: (log) => Object.freeze({ ...log }) }),
    "a log without a prototype": changed({ readLog: (log) => Object.assign(Object.create(null), log) }),
    "a refusal of bigints": changed({ seed: (key) => seedOf({ ...key, globalSeed: JSON.stringify(key.globalSeed) }) }),
  };
  for (const [name, factory] of Object.entries(correct)) {
    test(name, () => expect(checkSeedGenerator(factory)).toMatchObject({ ok: true, failures: [] }));
  }
});

test("the laws are those of the spec, in its order", () => {
  const page = readFileSync(new URL("../../../spec/rules/generator-laws.md", import.meta.url), "utf8");
  const laws = page.split("## The laws")[1].split("##")[0];
  expect(checkSeedGenerator(plainGenerator).passed).toEqual(laws.match(/(?<=^\| `)[a-z-]+/gm));
});

test("a scheme's vectors are demanded only on request", () => {
  const wide = (globalSeed) => new DefaultSeedGenerator({ globalSeed, scheme: "wide" });
  expect(checkSeedGenerator(wide).passed).not.toContain("scheme-vectors");
  expect(checkSeedGenerator(wide, { scheme: "wide" })).toMatchObject({
    ok: true,
    passed: expect.arrayContaining(["scheme-vectors"]),
  });
  expect(checkSeedGenerator(wide, { scheme: "classic" }).failures).toEqual([
    {
      law: "scheme-vectors",
      message: expect.stringMatching(/classic\/basics\/first.*508831635127526.*1353160734/),
      counterexample: { globalSeed: "42", task: "t", repetition: "0", path: "agent" },
    },
  ]);
});

test("a counterexample is shrunk, and its message can be pasted", () => {
  const factory = changed({ seed: (key) => (key.repetition >= 17 ? 0.5 : seedOf(key)) });
  expect(checkSeedGenerator(factory).failures).toEqual([
    {
      law: "integer-results",
      message: expect.stringContaining("factory(1).forTask('a').forRepetition(17).deriveSeed('a') gave 0.5"),
      counterexample: { globalSeed: 1, task: "a", repetition: 17, path: "a" },
    },
  ]);
});

test("an exception from the generator is reported, not thrown", () => {
  const { ok, failures } = checkSeedGenerator(() => {
    throw new Error("no connection");
  });
  expect(ok).toBe(false);
  expect(failures[0].message).toBe("The generator threw Error: no connection");
});

test("the clock is put back, a fake one too", () => {
  vi.useFakeTimers();
  const FakeDate = Date;
  const { ok } = checkSeedGenerator(changed({ seed: (key) => seedOf(key) + Date.now() }));
  const after = Date;
  vi.useRealTimers();
  expect(ok).toBe(false);
  expect(after).toBe(FakeDate);
});

test.each([
  ["a generator", [new DefaultSeedGenerator()], "invalid-options"],
  ["a class", [DefaultSeedGenerator], "invalid-options"],
  ["a misspelled option", [plainGenerator, { schema: "wide" }], "invalid-options"],
  ["a bare scheme", [plainGenerator, "wide"], "invalid-options"],
  ["an unknown scheme", [plainGenerator, { scheme: "md5" }], "invalid-scheme"],
])("refuses %s", (_name, args, code) => {
  expect(() => checkSeedGenerator(...args)).toThrow(SeedingError);
  expect(() => checkSeedGenerator(...args)).toThrow(expect.objectContaining({ code }));
});
