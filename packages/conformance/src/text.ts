import { stringifyExact } from "@seedpath/spec/exact-json";

/** Tells apart texts that look alike, such as a composed and a decomposed letter. */
export function escapeNonAscii(text: string): string {
  return text.replace(/[^\n -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export const asciiJson = (value: unknown): string => escapeNonAscii(stringifyExact(value));

export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  // A slice would keep the whole text in memory.
  return `${[...text.slice(0, most)].join("")}... (${text.length} characters)`;
}
