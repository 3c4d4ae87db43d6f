// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import type { Mutant } from "./mutant.js";

type Mistake = [name: string, find: string, replace: string];

const MISTAKES: Record<string, Mistake[]> = {
  "protocols/dialogue.ts": [
    ["replies-never-span", "protocol.dialogue.reply_spans_items &&", "false &&"],
    ["replies-always-span", "protocol.dialogue.reply_spans_items &&", "true &&"],
    ["tool-result-is-the-models", " && !hasLabel(item, dialogue.tool_labels)", ""],
    ["tool-results-are-content", " || hasLabel(value, protocol.dialogue.tool_labels)", ""],
    ["labels-with-case", "letter.toLowerCase()", "letter"],
    [
      "type-before-role",
      'textOf(object.get("role")) ?? textOf(object.get("type"))',
      'textOf(object.get("type")) ?? textOf(object.get("role"))',
    ],
    ["star-is-literal", 'entry.startsWith("*")', "false"],
    [
      "instructions-last",
      "[...membersOf(body, protocol.dialogue.instructions), ...asked]",
      "[...asked, ...membersOf(body, protocol.dialogue.instructions)]",
    ],
    ["images-skipped", "[canonicalJson(mask(value))]", "[]"],
    ["images-unmasked", "canonicalJson(mask(value))", "canonicalJson(value)"],
    ["images-member-skipped", ', "images"]', "]"],
    ["tokens-one-by-one", " && !tree.some(isNumber)", ""],
    ["lone-surrogate-refused", ".toWellFormed()", ""],
    ["references-numbered", "if (isReference) return;", ""],
    ["ids-blanked", "`#${numbers.size}`", '"#0"'],
  ],
  "carriers/run-seeder.ts": [
    ["ids-count", "  numberIds(protocol, body);\n", ""],
    ["own-seed-in-digest", 'if (seedField !== null) removeAt(whole, seedField.split("."));', ""],
    [
      "turn-after-ignoring",
      "const turn = countTurns(protocol, whole);\n  ignore.removeFields(whole);",
      "ignore.removeFields(whole);\n  const turn = countTurns(protocol, whole);",
    ],
    ["ignored-fields-count", "  ignore.removeFields(whole);\n", ""],
    ["failure-keeps-its-index", "samples.release(key, sample);", ""],
    ["index-never-held", "    samples.take(key);\n", ""],
    ["repetitions-share-samples", "[task, repetition, givenName]", "[task, givenName]"],
    ["tasks-share-samples", "[task, repetition, givenName]", "[repetition, givenName]"],
    ["names-share-samples", "[task, repetition, givenName]", "[task, repetition]"],
    ["kept-seed-does-not-count", "${keptSeed}", ""],
    ["replaced-seed-counts", 'onOwnSeed === "replace" && isSeeding ? undefined : request.ownSeed', "request.ownSeed"],
    ["content-before-header", " && overrides.task === undefined", ""],
    ["fitted-seed-logged", "seed: derived ?? null", "seed: seed ?? null"],
    ["omitted-seed-logged-as-sent", 'status === "sent" || status === "kept" ?', "true ?"],
    ["always-per-repetition", "{ perRepetition });", "{ perRepetition: repetition !== undefined });"],
  ],
  "requests/samples.ts": [["oldest-gap-first", "freed.findLastIndex((other) => other > index) + 1", "0"]],
  "requests/call-place.ts": [
    ["plus-is-a-space", "return decodeURIComponent(value)", 'return decodeURIComponent(value.replaceAll("+", " "))'],
    ["raw-bytes-taken", "/^[ -~]+$/.test(value)", "true"],
    ["leading-zeros", "(0|[1-9][0-9]*)", "[0-9]+"],
    ["misspelled-header-passes", "else if (isOurHeader(name))", "else if (false)"],
    [
      "repetition-0-is-absent",
      "const index = repetition ?? scope.repetition ??",
      "const index = (repetition || undefined) ?? scope.repetition ??",
    ],
    ["repetition-0-by-default", "(task === undefined ? undefined : 0)", "0"],
    ["prefix-lost-with-the-task", "isOwnTask ? name : withPrefix(scope, name)", "name"],
  ],
  "carriers/fetch/seeded-fetch.ts": [["headers-sent-on", "withoutOurHeaders(given) : given", "given : given"]],
  "stores/recordings/request-key.ts": [["key-with-ids", "if (call.hasSeedOfItsOwn)", "if (false)"]],
  "requests/plan.ts": [["disabled-generator-replaces", " && seed !== undefined;", ";"]],
  "protocols/said.ts": [
    ["ids-in-reply-count", "if (SKIPPED.has(key)) continue;", ""],
    ["arguments-visited", "VERBATIM.has(key)", "false"],
    ["numbers-skipped", 'typeof value === "number") append', "false) append"],
    ["one-channel-for-all-tools", 'typeof value.index === "number"', "false"],
    ["one-channel-for-all-answers", "(index && readField(answer, index)) ?? 0", "0"],
    ["empty-channels", 'if (text !== "") ', ""],
  ],
  "protocols/reply-reader.ts": [["events-after-the-end-count", "!this.#tally.ended)", "true)"]],
};

/** The mutants of the profile `calls`, which the table of `llm` includes. */
export const callMutants: Mutant[] = Object.entries(MISTAKES).flatMap(([file, mistakes]) =>
  mistakes.map(([name, find, replace]) => ({
    name,
    profile: "calls",
    file: `packages/llm/src/${file}`,
    find,
    replace,
  })),
);
