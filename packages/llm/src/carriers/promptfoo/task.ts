// Which task and repetition a call belongs to.
import { contentId, SeedingError } from "@seedpath/core";
import { checkTaskId, describe } from "@seedpath/core/internal";
import { canonicalJson, treeOf } from "../../json/tree.js";
import { warnOnConsole } from "../../requests/warnings.js";
import { withPortablePaths } from "./files.js";
import type { CallContext, Test } from "./host.js";

export interface Task {
  id: string;
  /** It is undefined for a grader, whose seed is constant. */
  repetition: number | undefined;
}

/** This is promptfoo's own rule. `--filter-failing` copies such vars from an earlier run into the test. */
const isRunTimeVar = (name: string): boolean => name.startsWith("_") || name === "sessionId";

function idOf({ id, metadata, vars = {} }: Test, basePath: string): string {
  // An empty cell of a CSV file does not count as an id. promptfoo's traces treat it the same way.
  const explicit = [metadata?.testCaseId, id].find((value) => value !== undefined && value !== null && value !== "");
  if (explicit !== undefined) return checkTaskId(explicit);
  const own = Object.fromEntries(Object.entries(vars).filter(([name]) => !isRunTimeVar(name)));
  return contentId(canonicalJson(treeOf(withPortablePaths(own, basePath))));
}

/**
 * The id comes from `test.vars`, because `context.vars` also holds positions and earlier tests' replies. A turn of a
 * `_conversation` is a test like any other: its number is a position, so it plays no part.
 */
export function taskOf({ isGrading, test, repeatIndex }: CallContext, basePath: string): Task {
  // promptfoo tells a grader neither the test nor the repeat, and equal outputs should get equal grades.
  if (isGrading) return { id: "grader", repetition: undefined };
  if (test !== undefined && repeatIndex !== undefined) return { id: idOf(test, basePath), repetition: repeatIndex };
  const fix = "SeededProvider serves the tests and graders of an evaluation, in promptfoo 0.126 or later.";
  throw new SeedingError("missing-task", `promptfoo did not say which test and repeat a call is for. ${fix}`);
}

/**
 * Makes a function that warns when two tests have one id. They keep their shared seed, since only their order could
 * tell them apart.
 */
export function sharedIdWatcher(): (task: Task, context: CallContext) => void {
  const firstRows = new Map<string, number>();
  return ({ id, repetition }, { evaluationId, testIdx }) => {
    if (repetition === undefined || testIdx === undefined) return;
    const key = JSON.stringify([evaluationId, id, repetition]);
    if (!firstRows.has(key)) firstRows.set(key, testIdx);
    if (firstRows.get(key) === testIdx) return;
    const cause = `Several tests have the id ${describe(id)}, so they share their seeds, and equal prompts get equal replies.`;
    warnOnConsole({ code: "seed-shared", message: `${cause} Give each test its own vars or metadata.testCaseId.` });
  };
}
