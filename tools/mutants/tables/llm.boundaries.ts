import { mutantsOf } from "../patches.js";

const plainTotal = "weights.reduce((sum, weight) => sum + weight)";

export default [
  ...mutantsOf("requests", {
    "llm/src/requests/request-seed": [
      ["seed-0-not-fitted", "seed === undefined ? seed", "!seed ? seed"],

      ["steps-of-0-cut-from-the-name", "return path;", 'return path.replace("/turn/0", "");'],
      ["name-trimmed", "let path = checkPath(name);", "let path = checkPath(name).trim();"],
      ["step-taken-as-0-in-32-bits", "checkIndex(number, step) !== 0", "checkIndex(number, step) >>> 0 !== 0"],
    ],
    "llm/src/requests/range": [
      ["usable-past-53-bits", "Math.min(Number(highest(range)), Number.MAX_SAFE_INTEGER)", "Number(highest(range))"],
      ["reserved-sorted-as-text", "holes.sort((a, b) => a - b)", "holes.sort()"],
      ["maximum-of-0-as-absent", "max ?? 2 ** 31 - 1", "max || 2 ** 31 - 1"],
    ],
    "llm/src/requests/ensemble-models": [
      [
        "weights-not-normalised",
        "weights.map((weight) => weight / total)",
        "total < 1e-300 ? weights.map((weight) => weight / total) : weights",
      ],
      ["weights-times-reciprocal", "weight / total", "total < 1e-300 ? weight / total : weight * (1 / total)"],
      ["total-from-the-right", plainTotal, "weights.reduceRight((sum, weight) => sum + weight)"],
    ],
    "llm/src/requests/ensemble": [
      ["negative-explicit-seed-as-none", "explicit ?? this", "(explicit < 0 ? undefined : explicit) ?? this"],
      ["no-samples-as-one", 'checkIndex(count, "number of samples")', "count || 1"],
    ],
  }),
  ...mutantsOf("providers", {
    "llm/src/requests/plan": [
      [
        "own-seed-wraps-in-64-bits",
        "findSeedProblem(provider, own, OWN_SEED);\n  if (problem)",
        "findSeedProblem(provider, Number.isInteger(own) && own < 1e20 ? BigInt.asIntN(64, BigInt(own)) : own, OWN_SEED);\n  if (problem)",
      ],
      [
        "own-seed-cut-to-32-bits",
        "findSeedProblem(provider, own, OWN_SEED);\n  if (problem)",
        "findSeedProblem(provider, Number.isSafeInteger(own) ? own | 0 : own, OWN_SEED);\n  if (problem)",
      ],
      [
        "status-skips-the-range",
        "own !== undefined && !findSeedProblem(provider, own, OWN_SEED)",
        "Number.isInteger(own)",
      ],
      [
        "null-alias-as-present",
        'readField(body, wire_alias.split(".")[0] as string) !== undefined',
        'Object.hasOwn(body, wire_alias.split(".")[0])',
      ],
    ],
    "llm/src/json/fields": [["falsy-parent-as-absent", "readField(value, key) ?? {}", "readField(value, key) || {}"]],
  }),
  ...mutantsOf("recordings", {
    "llm/src/json/tree": [
      ["capital-exponent-kept", "/^-?\\d+$/", "/^-?[\\dE]+$/"],
      ["index-of-one-digit", "key !== String(name)", "(Array.isArray(tree) ? key[0] : key) !== String(name)"],
    ],
    "core/src/json-tree": [
      ["html-escaped", ": JSON.stringify(text))", ': JSON.stringify(text).replaceAll("<", "\\\\u003c"))'],
      [
        "keys-sorted-after-escaping",
        "[...members.keys()].sort()",
        "[...members.keys()].sort((a, b) => (quote(a) < quote(b) ? -1 : 1))",
      ],
    ],
    "llm/src/requests/request-digest": [
      ["blank-query-as-empty", "=> value));", "=> value?.trim()));"],
      ["path-decoded", "path: url.pathname", "path: decodeURIComponent(url.pathname)"],
      ["orders-walked-by-code-point", "(a < b ? -1 : 1)", "Buffer.compare(Buffer.from(a), Buffer.from(b))"],
    ],
    "llm/src/protocols/tally": [
      ["blank-error-as-none", "=> !value ||", '=> !value || value === " " ||'],
      ["error-type-without-case", "failed))$/.test", "failed))$/i.test"],
      ["reason-trimmed", "finished.includes(reason as string)", "finished.includes(reason.trim?.() ?? reason)"],
      [
        "index-in-32-bits",
        "((index && readField(answer, index)) ?? position)",
        "((index && readField(answer, index)) ?? position) | 0",
      ],
    ],
    "llm/src/protocols/frames": [["unicode-line-ends", 'text.split("\\n")', "text.split(/[\\n\\u2028]/)"]],
  }),
  ...mutantsOf("calls", {
    "llm/src/requests/call-place": [
      ["header-trimmed-after-decoding", "decodeURIComponent(value)", "decodeURIComponent(value).trim()"],
      ["delete-accepted", "/^[ -~]+$/", "/^[ -\\x7f]+$/"],
      [
        "repetition-decoded",
        'readIndex("Seedpath-Repetition", value)',
        'readIndex("Seedpath-Repetition", decodeURIComponent(value))',
      ],
      ["prefix-without-its-dash", "/^seedpath-/i", "/^seedpath/i"],
      ["blank-prefix-as-empty", 'prefix === "" ? name', 'prefix.trim() === "" ? name'],
    ],
    "llm/src/protocols/dialogue": [
      [
        "labels-folded-in-unicode",
        "/[A-Z]/.test(spelled) ? spelled.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : spelled",
        "spelled.toUpperCase().toLowerCase()",
      ],
      ["empty-role-as-absent", 'textOf(object.get("role")) ??', 'textOf(object.get("role")) ||'],
      ["star-needs-a-character", "label.endsWith(entry.slice(1))", "label.slice(1).endsWith(entry.slice(1))"],
      ["only-first-item-tells-tokens", "!tree.some(isNumber)", "!tree.slice(0, 1).some(isNumber)"],
      ["empty-id-not-numbered", "id === undefined ||", "!id ||"],
    ],
  }),
];
