import fc from "fast-check";
import {
  call,
  type FuzzInputs,
  globalSeed,
  index,
  listOf,
  mostly,
  nearlyAnInteger,
  object,
  text,
  textWithLoneSurrogate,
} from "./values.js";

const part = fc.constantFrom("a", "b", "ab", "A b", "test", "x.test.js", "caf\u00e9", "100%");
const file = listOf(part, 1, 3).map((parts) => parts.join("/"));
const folders = listOf(part, 0, 4);

const projectFile = fc
  .tuple(fc.boolean(), folders, part, listOf(fc.oneof(fc.nat(4), folders), 0, 3))
  .map(([windows, parents, name, roots]) => {
    const absolute = (parts: string[]): string => (windows ? `C:\\${parts.join("\\")}` : `/${parts.join("/")}`);
    return {
      platform: windows ? "windows" : "posix",
      path: absolute([...parents, name]),
      // A number stands for the file's ancestor at that depth.
      roots: roots.map((root) => absolute(typeof root === "number" ? parents.slice(0, root) : root)),
    };
  });

const variables = {
  SEEDPATH_SEED: mostly(globalSeed, fc.constant("")),
  SEEDPATH_REPETITION: mostly(index, fc.constant("")),
};

const env = mostly<object>(
  fc.record(variables, { requiredKeys: [], noNullPrototype: true }),
  object({ SEEDPATH_SEED: nearlyAnInteger }),
  object({ SEEDPATH_REPETITION: nearlyAnInteger }),
);

export const tests: FuzzInputs = (can) => {
  const anyText = mostly(text, ...(can("lone-surrogate") ? [textWithLoneSurrogate] : []));
  const suites = listOf(text, 0, 3);
  return fc.oneof(
    call("node_id_seed", object({ id: anyText })),
    call("task_id", object({ file, suites, title: anyText })),
    call("project_file", projectFile),
    call("file_values", object({ env, file })),
    call("case_values", object({ env, repeat: index, id: text })),
    call("test_values", object({ env, repeat: index, file, suites, title: text })),
  );
};
