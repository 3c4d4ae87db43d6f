import { inspect } from "node:util";
import { expect, test } from "vitest";
import { DefaultSeedGenerator } from "../src/index.js";

const shown = (value) => inspect(value, { breakLength: Number.POSITIVE_INFINITY });

test("a generator prints its context", () => {
  const root = new DefaultSeedGenerator({ globalSeed: 42 });
  expect(shown(root)).toBe("DefaultSeedGenerator { globalSeed: 42, scheme: 'classic' }");
  expect(shown(root.forTask("t").forRepetition(0).child("a"))).toBe(
    "DefaultSeedGenerator { globalSeed: 42, scheme: 'classic', taskId: 't', repIndex: 0, pathPrefix: 'a' }",
  );
});

test("a subclass prints its own fields too, even one that holds the generator", () => {
  class Salted extends DefaultSeedGenerator {
    salt = "x";
    self = this;
  }
  expect(shown(new Salted())).toMatch(
    /^Salted \{ globalSeed: undefined, scheme: 'classic', salt: 'x', self: .*\[Salted\]/,
  );
});
