import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { DefaultSeedGenerator } from "../src/index.js";
import { refusalCode } from "./refusal-code.js";

const scoped = (root) => root.forTask("t").forRepetition(0);
const throughJson = (generator) => JSON.parse(JSON.stringify(generator));

class Salted extends DefaultSeedGenerator {
  #salt: string;
  constructor(options) {
    super(options);
    this.#salt = options.salt;
  }
  computeSeed(path, components) {
    return super.computeSeed(path, components.with(-1, this.#salt + path));
  }
}

describe("a subclass", () => {
  test("gets the components, without a repetition for a constant seed", () => {
    const seen = [];
    class Spy extends DefaultSeedGenerator {
      computeSeed = (...args) => seen.push(args);
    }
    const tools = scoped(new Spy({ globalSeed: 42 })).child("tools");
    expect([tools.deriveSeed("a"), tools.deriveSeed("a", { perRepetition: false })]).toEqual([1, 2]);
    expect(seen).toEqual([
      ["tools/a", [42, "t", 0, "tools/a"]],
      ["tools/a", [42, "t", "tools/a"]],
    ]);
  });

  test.each(["classic", "wide"])("keeps its own options through scoping, over %s", (scheme) => {
    const salted = scoped(new Salted({ globalSeed: 42, scheme, salt: "s-" })).child("a");
    const plain = scoped(new DefaultSeedGenerator({ globalSeed: 42, scheme }));
    for (const perRepetition of [true, false]) {
      expect(salted.deriveSeed("b", { perRepetition })).toBe(plain.deriveSeed("s-a/b", { perRepetition }));
    }
    expect(salted.gatherConfig()).toMatchObject({ type: "Salted", scheme: "custom" });
  });

  test("with another constructor overrides withContext, and still shares the log", () => {
    class Positional extends DefaultSeedGenerator {
      constructor(
        readonly label: string,
        options,
      ) {
        super(options);
      }
      withContext(context) {
        return new Positional(this.label, context);
      }
    }
    const run = scoped(new Positional("x", { globalSeed: 42 }));
    run.child("").deriveSeed("agent");
    expect([run.label, run.scheme, run.seedLog]).toEqual(["x", "classic", { agent: 1353160734 }]);
  });

  test("that drops the context when scoped is refused", () => {
    class DropsContext extends DefaultSeedGenerator {
      constructor({ globalSeed }) {
        super({ globalSeed });
      }
    }
    expect(() => new DropsContext({ globalSeed: 1 }).forTask("t")).toThrow("DropsContext loses taskId");
  });

  test("may leave an option out, change options on the way to super, and number its instances", () => {
    let built = 0;
    class Busy extends DefaultSeedGenerator {
      serial = built++;
      constructor(options) {
        super({ ...options, scheme: "wide" });
        this.salt = options.salt ?? "";
      }
    }
    expect(scoped(new Busy({ globalSeed: 42 })).deriveSeed("agent")).toBe(508831635127526);
  });

  test.each([Promise.resolve(1), 1.5, -1, Number.NaN, "7", undefined, 2 ** 53])(
    "may not give %s as a seed",
    (result) => {
      class Broken extends DefaultSeedGenerator {
        computeSeed = () => result;
      }
      const run = scoped(new Broken({ globalSeed: 1 }));
      expect(refusalCode(() => run.deriveSeed("a"))).toBe("invalid-derived-seed");
      expect(run.seedLog).toEqual({});
    },
  );
});

describe("a saved context", () => {
  const plain = scoped(new DefaultSeedGenerator({ globalSeed: -(2n ** 70n), scheme: "wide" })).child("tools");
  const salted = scoped(new Salted({ globalSeed: 42, scheme: "wide", salt: "s" }));

  test("restores the same seeds", () => {
    expect(DefaultSeedGenerator.fromJSON(throughJson(plain)).deriveSeed("a")).toBe(plain.deriveSeed("a"));
    expect(Salted.fromJSON(throughJson(salted), { salt: "s" }).deriveSeed("a")).toBe(salted.deriveSeed("a"));
    expect(DefaultSeedGenerator.fromJSON(throughJson(new DefaultSeedGenerator())).deriveSeed("a")).toBeUndefined();
  });

  test("of format 1 opens", () => {
    const saved = JSON.parse(readFileSync(new URL("samples/context-1.json", import.meta.url), "utf8"));
    expect(DefaultSeedGenerator.fromJSON(saved).deriveSeed("agent")).toBe(403163360);
  });

  test("is never restored as another kind of generator", () => {
    class Other extends Salted {}
    class Unsalted extends DefaultSeedGenerator {
      computeSeed = () => 1;
    }
    class BuildsItself extends DefaultSeedGenerator {
      withContext = (context) => new BuildsItself(context);
    }
    const attempts = [
      () => BuildsItself.fromJSON(throughJson(plain)),
      () => Salted.fromJSON(throughJson(salted), { salt: undefined }),
      () => DefaultSeedGenerator.fromJSON(throughJson(new Unsalted({ globalSeed: 1 }))),
      () => DefaultSeedGenerator.fromJSON(throughJson(salted)),
      () => Salted.fromJSON(throughJson(salted)),
      () => Other.fromJSON(throughJson(salted), { salt: "s" }),
      () => Unsalted.fromJSON(throughJson(plain)),
    ];
    expect(attempts.map(refusalCode)).toEqual(attempts.map(() => "invalid-context"));
  });

  test.each(["scheme", "global_seed", "task_id", "rep_index", "path_prefix", "record"])(
    "without %s is refused",
    (key) => {
      expect(() => DefaultSeedGenerator.fromJSON({ ...plain.toJSON(), [key]: undefined })).toThrow(`has no ${key}`);
    },
  );

  test("of a later format asks for an upgrade", () => {
    expect(() => DefaultSeedGenerator.fromJSON({ ...plain.toJSON(), format: 2 })).toThrow("Upgrade seedpath");
  });
});
