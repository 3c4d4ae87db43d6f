import { fail } from "node:assert";
import { show, textsOf } from "./show.js";

/** The ids of sources, in a list or a set. */
export type SourceIds = Iterable<string | number | bigint> & object;

/** Asserts that every cited id is one of the input's. Ids are compared as text, so `7` equals `"7"`. */
export function assertCitations(cited: SourceIds, inputIds: SourceIds): void {
  const known = new Set(textsOf(inputIds, "assertCitations", "input ids"));
  const invented = new Set(textsOf(cited, "assertCitations", "cited ids").filter((id) => !known.has(id)));
  if (invented.size > 0) fail(`The output cites ${show([...invented])}, but the input has only ${show([...known])}.`);
}
