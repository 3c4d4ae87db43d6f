import { quoted } from "@seedpath/audit/internal";

/** Valid ids that were probably changed or added by the program that saved the file. They are used as they are. */
const SUSPICIONS: [matches: (id: string) => boolean, doubt: string][] = [
  [(id) => /^\d[.,]\d+E\+\d\d$/.test(id), "looks like a long number that a spreadsheet has rounded"],
  [
    (id) => /^\d+\.0$/.test(id),
    "looks like an integer that was saved as a float, and is not the same id as that integer",
  ],
  [(id) => /^=".*"$/.test(id), "looks like a spreadsheet's formula"],
  [(id) => /[,;\t|]$/.test(id), "ends in a delimiter, which counts as part of it"],
  [(id) => /^((grand |sub)?totals?|sum):?$/i.test(id), "looks like a row of totals, and is planned as a task"],
  [(id) => id.includes("\ufffd"), "holds U+FFFD, the mark of text that was decoded wrongly before it was saved"],
  [
    (id) => id !== id.normalize("NFC"),
    "is not in Unicode's composed form (NFC). It is hashed as written, so the same letters typed elsewhere may get other seeds",
  ],
];

export function warningsAboutIds(taskIds: string[]): string[] {
  return SUSPICIONS.flatMap(([matches, doubt]) => {
    const id = taskIds.find(matches);
    return id === undefined ? [] : `The id ${quoted(id)} ${doubt}.`;
  });
}
