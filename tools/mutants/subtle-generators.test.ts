import { checkSeedGenerator } from "@seedpath/conformance";
import { expect, test } from "vitest";
import { subtleGenerators } from "./subtle-generators.js";

// Two tasks in 16 million collide under this one. Finding such a pair would take more seeds than a store can be asked for.
const BEYOND_THE_LAWS = ["shortens the task to six hexadecimal digits"];

test.for(subtleGenerators)("a generator that $name", ({ name, factory }) => {
  const { failures } = checkSeedGenerator(factory);
  const found = failures.filter(({ message }) => !message.startsWith("The generator threw"));
  expect(found.length === 0).toBe(BEYOND_THE_LAWS.includes(name));
});
