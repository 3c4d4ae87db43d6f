import { isDeepStrictEqual } from "node:util";
import { asciiJson, shorten } from "@seedpath/conformance/internal";
import { hasParts, settled } from "@seedpath/spec/compare";
import type { Failure } from "@seedpath/spec/types/conformance-report";

const MOST_CHARACTERS = 600;

const asShortJson = (value: unknown): string =>
  value === undefined ? "nothing" : shorten(asciiJson(value), MOST_CHARACTERS);

/** Points to the first difference, such as the one wrong draw in a long random stream. */
function firstDifference(expected: unknown, actual: unknown, at: string): string {
  if (hasParts(expected) && hasParts(actual)) {
    const key = Object.keys({ ...expected, ...actual }).find((key) => !isDeepStrictEqual(expected[key], actual[key]));
    if (key !== undefined) {
      const step = Array.isArray(expected) ? key : asShortJson(key);
      return firstDifference(expected[key], actual[key], `${at}[${step}]`);
    }
  }
  return `${at}: expected ${asShortJson(expected)}, got ${asShortJson(actual)}`;
}

/** Labelled lines, indented to stand under a heading. */
export function labelled(rows: [label: string, text: string | undefined][]): string {
  const shown = rows.filter((row): row is [string, string] => row[1] !== undefined);
  const width = Math.max(...shown.map(([label]) => label.length)) + 2;
  return shown
    .map(([label, text]) => `  ${label.padEnd(width)}${text.replaceAll("\n", `\n  ${" ".repeat(width)}`)}`)
    .join("\n");
}

export function describeFailure(failure: Failure): string {
  const { op, input, expected, tolerance, actual, rule, hunts, explain = {} } = failure;
  // A float that is within its tolerance is not the difference to look for.
  const { value } = settled(failure, actual) as Failure["actual"];
  const comparable = hasParts(expected.value) && hasParts(value);
  return labelled([
    ["input", `${op} ${asShortJson(input)}`],
    ["expected", asShortJson(expected)],
    ["actual", asShortJson(actual)],
    ["differs at", comparable ? firstDifference(expected.value, value, "value") : undefined],
    ["tolerance", tolerance && asShortJson(tolerance)],
    ...Object.entries(explain).map(([name, text]): [string, string] => [name, asShortJson(text)]),
    ["likely mistake", hunts],
    ["rule", rule && `${rule.id}: ${rule.title}\n${rule.text}`],
  ]);
}
