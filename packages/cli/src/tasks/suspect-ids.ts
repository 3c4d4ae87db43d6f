// Valid ids that were probably changed or added by the program that saved the file. They are used as they are.
import { quoted } from "@seedpath/audit/internal";
import type { Reading } from "./task.js";

type Suspicion = [matches: (text: string) => boolean, doubt: string];

const OF_ANY_TEXT: Suspicion[] = [
  [(text) => text.includes("\ufffd"), "holds U+FFFD, the mark of text that was decoded wrongly before it was saved"],
  [
    (text) => text !== text.normalize("NFC"),
    "is not in Unicode's composed form (NFC). It is hashed as written, so the same letters typed elsewhere may get other seeds",
  ],
];

const OF_CELLS: Suspicion[] = [
  ...OF_ANY_TEXT,
  [
    (text) => text.includes("\r"),
    "holds a carriage return. It is hashed as written, so the same file with other line ends gives other ids",
  ],
];

const OF_IDS: Suspicion[] = [
  [(id) => /^\d[.,]\d+E\+\d\d$/.test(id), "looks like a long number that a spreadsheet has rounded"],
  [
    (id) => /^\d+\.0$/.test(id),
    "looks like an integer that was saved as a float, and is not the same id as that integer",
  ],
  [(id) => /^=".*"$/.test(id), "looks like a spreadsheet's formula"],
  [(id) => /[,;\t|]$/.test(id), "ends in a delimiter, which counts as part of it"],
  [(id) => /^((grand |sub)?totals?|sum):?$/i.test(id), "looks like a row of totals, and is planned as a task"],
  ...OF_ANY_TEXT,
];

export function warnOfSuspectIds(taskIds: string[], { warn }: Reading): void {
  for (const [matches, doubt] of OF_IDS) {
    const id = taskIds.find(matches);
    if (id !== undefined) warn(doubt, `The id ${quoted(id)} ${doubt}.`);
  }
}

/** For a text that `--id-from` hashes. */
export function warnOfChangedText(text: string, isCell: boolean, { warn }: Reading): void {
  for (const [matches, doubt] of isCell ? OF_CELLS : OF_ANY_TEXT) {
    if (matches(text)) warn(doubt, `The text ${quoted(text)} ${doubt}.`);
  }
}
