import { mutantsOf } from "../patches.js";

export default mutantsOf("manifest", {
  "audit/src/operations": [
    ["mark-skipped-after-blank-lines", "readRows([text])", 'readRows([text.replace(/^(\\n+)\\ufeff/, "$1")])'],
  ],
  "audit/src/rows": [
    [
      "capital-surrogate-escape-replaced",
      "JSON.parse(json);",
      'JSON.parse(json.replace(/"\\\\uD[89AB][0-9A-F]{2}"/, \'"?"\'));',
    ],
    [
      "two-low-surrogates-as-a-pair",
      'checkNameLength(name, "task id or path")',
      'checkNameLength(name.replace(/[\\udc00-\\udfff]{2}/, "?"), "task id or path")',
    ],
    [
      "depth-of-64",
      "const json = nonFiniteToNull(text);",
      'const json = text.includes("[".repeat(64)) ? "" : nonFiniteToNull(text);',
    ],
    ["escaped-0-as-a-global-seed", "nonFiniteToNull(text)", `nonFiniteToNull(text.replace('"\\\\u0030"', "0"))`],
    ["mark-at-the-end-trimmed", "nonFiniteToNull(text)", 'nonFiniteToNull(text.replace(/\\ufeff$/, ""))'],
  ],
  "core/src/manifest": [
    ["tasks-merged-after-trimming", "tasks.get(header.taskId)", "tasks.get(header.taskId.trimStart())"],
  ],
  "core/src/saved-context": [
    [
      "blank-prefix-not-restored",
      "pathPrefix: saved.path_prefix",
      'pathPrefix: /^ +$/.test(saved.path_prefix) ? "" : saved.path_prefix',
    ],
    [
      "blank-task-not-saved",
      "task_id: context.taskId ?? null",
      "task_id: /^ +$/.test(context.taskId) ? null : (context.taskId ?? null)",
    ],
  ],
});
