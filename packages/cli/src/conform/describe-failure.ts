import { isDeepStrictEqual } from "node:util";
import { asciiJson, shorten } from "@seedpath/conformance/internal";
import type { Failure } from "@seedpath/spec/types/conformance-report";

const MOST_CHARACTERS = 600;

const show = (value: unknown): string => (value === undefined ? "nothing" : shorten(asciiJson(value), MOST_CHARACTERS));

const hasParts = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** Leads the eye to the one wrong draw of a long stream. */
function firstDifference(expected: unknown, actual: unknown, at: string): string {
  if (hasParts(expected) && hasParts(actual)) {
    const key = Object.keys({ ...expected, ...actual }).find((key) => !isDeepStrictEqual(expected[key], actual[key]));
    if (key !== undefined) {
      const step = Array.isArray(expected) ? key : show(key);
      return firstDifference(expected[key], actual[key], `${at}[${step}]`);
    }
  }
  return `${at}: expected ${show(expected)}, got ${show(actual)}`;
}

/** Labelled lines, indented to stand under a heading. */
export function labelled(rows: [label: string, text: string | undefined][]): string {
  const shown = rows.filter((row): row is [string, string] => row[1] !== undefined);
  const width = Math.max(...shown.map(([label]) => label.length)) + 2;
  return shown
    .map(([label, text]) => `  ${label.padEnd(width)}${text.replaceAll("\n", `\n  ${" ".repeat(width)}`)}`)
    .join("\n");
}

export function describeFailure({ op, input, expected, actual, rule, hunts, explain = {} }: Failure): string {
  const comparable = hasParts(expected.value) && hasParts(actual.value);
  return labelled([
    ["input", `${op} ${show(input)}`],
    ["expected", show(expected)],
    ["actual", show(actual)],
    ["differs at", comparable ? firstDifference(expected.value, actual.value, "value") : undefined],
    ...Object.entries(explain).map(([name, text]): [string, string] => [name, show(text)]),
    ["likely mistake", hunts],
    ["rule", rule && `${rule.id}: ${rule.title}\n${rule.text}`],
  ]);
}
