// The little that the adapter needs of jest-circus, Jest's runner. `expect.getState().currentTestName` will not do:
// it joins titles with spaces, and is wrong in concurrent tests.
import { SeedingError } from "@seedpath/core";

/** A describe block, or a test, which has no children. */
export interface Entry {
  name: string;
  parent?: Entry | undefined;
  children?: Entry[];
}

export interface TestEntry extends Entry {
  fn: (this: unknown) => unknown;
  errors: unknown[];
  concurrent?: boolean;
}

type Handler = (event: { name: string; test?: TestEntry }, state: { currentDescribeBlock: Entry }) => void;

/**
 * What `addEventHandler` of jest-circus does. Importing that would load a second copy of the runner into every test
 * file, and would tie users' Jest version to ours.
 */
export function addEventHandler(handler: Handler): void {
  const handlers: unknown = Reflect.get(globalThis, Symbol.for("EVENT_HANDLERS"));
  if (!Array.isArray(handlers)) {
    const cause = "seedpath/testing/jest cannot see the tests of this runner.";
    throw new SeedingError("unknown-test", `${cause} It needs Jest 30 or later, with its default testRunner.`);
  }
  handlers.push(handler);
}

export const rootOf = (entry: Entry): Entry => (entry.parent ? rootOf(entry.parent) : entry);

export const titlesOf = (entry: Entry): string[] => (entry.parent ? [...titlesOf(entry.parent), entry.name] : []);

/** Read from where `expect` keeps it, which works with `injectGlobals: false` too. */
export function testPath(): string {
  const path: unknown = Reflect.get(globalThis, Symbol.for("$$jest-matchers-object"))?.state?.testPath;
  if (typeof path === "string") return path;
  throw new SeedingError("unknown-test", "This version of Jest does not tell seedpath which file is running.");
}
