// What a subclass was given must survive scoping or be refused, and a subclass that loses nothing must be left alone.
import { describe, expect, test } from "vitest";
import { DefaultSeedGenerator } from "../src/index.js";
import { refusalCode } from "./refusal-code.js";

const options = { globalSeed: 42 };
const scoped = (root) => root.forTask("t").forRepetition(0);
const plainSeed = (path, repetition = 0) =>
  new DefaultSeedGenerator(options).forTask("t").forRepetition(repetition).deriveSeed(path);
const salted = (salt, components) => components.with(-1, `${salt}/${components.at(-1)}`);
const restored = (Class, generator) => Class.fromJSON(JSON.parse(JSON.stringify(generator)));

class PublicSalt extends DefaultSeedGenerator {
  constructor(options, salt = "v1") {
    super(options);
    this.salt = salt;
  }
  computeSeed(path, components) {
    return super.computeSeed(path, salted(this.salt, components));
  }
}

class PrivateSalt extends DefaultSeedGenerator {
  #salt: string;
  constructor(options, salt = "v1") {
    super(options);
    this.#salt = salt;
  }
  computeSeed(path, components) {
    return super.computeSeed(path, salted(this.#salt, components));
  }
}

class SaltInClosure extends DefaultSeedGenerator {
  constructor(options, salt = "v1") {
    super(options);
    this.computeSeed = (path, components) => super.computeSeed(path, salted(salt, components));
  }
}

/** It never calls the default `deriveSeed`. */
class OwnDerive extends DefaultSeedGenerator {
  #salt: string;
  constructor(options, salt = "v1") {
    super(options);
    this.#salt = salt;
  }
  deriveSeed(name) {
    return plainSeed(`${this.#salt}/${name}`, this.repIndex);
  }
}

class Frozen extends OwnDerive {
  constructor(options, salt) {
    super(options, salt);
    Object.freeze(this);
  }
}

class KeepsOptionBack extends PrivateSalt {
  constructor({ salt, ...rest }) {
    super(rest, salt);
  }
}

class SaltField extends DefaultSeedGenerator {
  salt = "v1";
  computeSeed(path, components) {
    return super.computeSeed(path, salted(this.salt, components));
  }
}

class SaltSetter extends DefaultSeedGenerator {
  #salt = "v1";
  withSalt(salt) {
    this.#salt = salt;
    return this;
  }
  computeSeed(path, components) {
    return super.computeSeed(path, salted(this.#salt, components));
  }
}

/** Its one field mixes the salt with the context, so a copy cannot simply take it over. */
class SaltWithContext extends DefaultSeedGenerator {
  constructor(options, salt = "v1") {
    super(options);
    this.key = `${salt} ${options.repIndex}`;
  }
  computeSeed(path, components) {
    return super.computeSeed(path, salted(this.key.split(" ")[0], components));
  }
}

const KEPT = {
  "a second argument in a public field": (salt) => new PublicSalt(options, salt),
  "the same, given with a task": (salt) => new PublicSalt({ ...options, taskId: "u", repIndex: 3 }, salt),
  "a field that is set afterwards": (salt) => Object.assign(new SaltField(options), { salt }),
};

const REFUSED = {
  "a second argument in a private field": (salt) => new PrivateSalt(options, salt),
  "the same, given with a task": (salt) => new PrivateSalt({ ...options, taskId: "u" }, salt),
  "a second argument in a closure": (salt) => new SaltInClosure(options, salt),
  "a salt in its own deriveSeed": (salt) => new OwnDerive(options, salt),
  "the same in a frozen generator": (salt) => new Frozen(options, salt),
  "an option that is kept from super": (salt) => new KeepsOptionBack({ ...options, salt }),
  "a private field that is set afterwards": (salt) => new SaltSetter(options).withSalt(salt),
  "a field that also holds the context": (salt) => new SaltWithContext(options, salt),
};

describe.for(Object.entries({ ...KEPT, ...REFUSED }))("with %s", ([, build]) => {
  test("the default salt works, and is restored", () => {
    const run = scoped(build("v1"));
    expect(run.deriveSeed("agent")).toBe(plainSeed("v1/agent"));
    expect(run.forRepetition(1).deriveSeed("agent")).toBe(plainSeed("v1/agent", 1));
    expect(restored(run.constructor, run).deriveSeed("agent")).toBe(plainSeed("v1/agent"));
  });

  test("another salt is never restored as the default", () => {
    const root = build("v2");
    expect(refusalCode(() => restored(root.constructor, root))).toBe("invalid-context");
  });
});

test.for(Object.entries(KEPT))("another salt is kept: %s", ([, build]) => {
  const run = scoped(build("v2")).child("");
  expect(run.deriveSeed("agent")).toBe(plainSeed("v2/agent"));
  expect(refusalCode(() => restored(run.constructor, run))).toBe("invalid-context");
});

test.for(Object.entries(REFUSED))("another salt is refused: %s", ([, build]) => {
  expect(refusalCode(() => scoped(build("v2")).deriveSeed("agent"))).toBe("invalid-subclass");
});

test("a field that is set on a scoped generator is kept too", () => {
  const task = Object.assign(new PublicSalt(options, "v2").forTask("t"), { salt: "v3" });
  for (const repetition of [0, 1]) {
    expect(task.forRepetition(repetition).deriveSeed("agent")).toBe(plainSeed("v3/agent", repetition));
  }
});

test("a field that only the subclass's own methods read is kept", () => {
  class Labelled extends DefaultSeedGenerator {
    constructor({ label, ...rest }) {
      super(rest);
      this.label = label;
    }
  }
  expect(scoped(new Labelled({ ...options, label: "x" })).label).toBe("x");
});

test("a lost table is refused for the very names in it, and nothing is logged", () => {
  class Pinned extends DefaultSeedGenerator {
    constructor(options, table = {}) {
      super(options);
      this.table = table;
    }
    computeSeed(path, components) {
      return this.table[path] ?? super.computeSeed(path, components);
    }
  }
  const run = scoped(new Pinned(options, { judge: 7 }));
  expect(run.deriveSeed("agent")).toBe(plainSeed("agent"));
  expect(refusalCode(() => run.deriveSeed("judge"))).toBe("invalid-subclass");
  expect(Object.keys(run.seedLog)).toEqual(["agent"]);
});

test("a cache by path stays right in every generator, the first one included", () => {
  class Caching extends DefaultSeedGenerator {
    cache = new Map();
    computeSeed(path, components) {
      if (!this.cache.has(path)) this.cache.set(path, super.computeSeed(path, components));
      return this.cache.get(path);
    }
  }
  const first = new Caching({ ...options, taskId: "t", repIndex: 0 });
  const runs = [first.forRepetition(1), first.forRepetition(2), first];
  expect(runs.map((run) => run.deriveSeed("agent"))).toEqual([1, 2, 0].map((index) => plainSeed("agent", index)));
  expect(first.records).toHaveLength(3);
});

test("a store is asked only for the seeds of the run", () => {
  class Stored extends DefaultSeedGenerator {
    constructor(options) {
      super(options);
      this.store = options.store;
    }
    computeSeed(_path, components) {
      if (!this.store.has(`${components}`)) this.store.set(`${components}`, this.store.size);
      return this.store.get(`${components}`);
    }
  }
  const store = new Map();
  const run = scoped(new Stored({ ...options, store }));
  expect([run.deriveSeed("a"), run.child("b").deriveSeed("c", { perRepetition: false })]).toEqual([0, 1]);
  expect([...store.keys()]).toEqual(["42,t,0,a", "42,t,b/c"]);
});

test("a generator may scope itself while it derives", () => {
  class SharedJudge extends PrivateSalt {
    deriveSeed(name, deriveOptions) {
      if (this.taskId === "t") return super.deriveSeed(name, deriveOptions);
      return scoped(this).deriveSeed(name, deriveOptions);
    }
  }
  expect(new SharedJudge(options).forTask("u").deriveSeed("judge")).toBe(plainSeed("v1/judge"));
});

describe("with a store among the options", () => {
  test("a class that passes on its only argument is asked once for each seed", () => {
    class Logged extends DefaultSeedGenerator {
      constructor(given) {
        super(given);
        this.calls = given.calls;
      }
      computeSeed(_path, components) {
        return this.calls.push(components.join());
      }
    }
    const calls = [];
    const run = scoped(new Logged({ ...options, calls }));
    expect([run.deriveSeed("a"), run.deriveSeed("b"), run.toJSON().restorable]).toEqual([1, 2, undefined]);
    expect(calls).toEqual(["42,t,0,a", "42,t,0,b"]);
  });

  test("the store gets the seed of the given salt, not of the default one", () => {
    class Stored extends PrivateSalt {
      constructor(given, salt = "v1") {
        super(given, salt);
        this.store = given.store;
      }
      computeSeed(path, components) {
        const key = components.join();
        if (!this.store.has(key)) this.store.set(key, super.computeSeed(path, components));
        return this.store.get(key);
      }
    }
    expect(scoped(new Stored({ ...options, store: new Map() }, "v2")).deriveSeed("a")).toBe(plainSeed("v2/a"));
  });
});

test("a private value in an override of a scoping method is kept or refused", () => {
  class Shifted extends DefaultSeedGenerator {
    #offset: number;
    #prefix: string;
    constructor(given, offset = 0, prefix = "v1") {
      super(given);
      [this.#offset, this.#prefix] = [offset, prefix];
    }
    forRepetition(index) {
      return super.forRepetition(this.#offset + index);
    }
    child(name) {
      return super.child(`${this.#prefix}/${name}`);
    }
  }
  expect(scoped(new Shifted(options)).child("x").deriveSeed("a")).toBe(plainSeed("v1/x/a"));
  expect(new Shifted({ ...options, taskId: "t" }, 100).forRepetition(0).deriveSeed("a")).toBe(plainSeed("a", 100));
  expect(refusalCode(() => scoped(new Shifted(options, 100)))).toBe("invalid-subclass");
  expect(scoped(new Shifted(options, 0, "v2")).deriveSeed("a")).toBe(plainSeed("a"));
  expect(refusalCode(() => scoped(new Shifted(options, 0, "v2")).child("x"))).toBe("invalid-subclass");
});

test("a context is not restored without a second argument that matters for some names only", () => {
  class Overridden extends DefaultSeedGenerator {
    constructor(given, overrides) {
      super(given);
      this.overrides = overrides;
    }
    computeSeed(path, components) {
      return this.overrides?.[path] ?? super.computeSeed(path, components);
    }
  }
  const run = scoped(new Overridden(options, { a: 7 }));
  expect(run.deriveSeed("a")).toBe(7);
  expect(refusalCode(() => restored(Overridden, run))).toBe("invalid-context");
});
