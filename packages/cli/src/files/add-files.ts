// Adds files to a folder that may hold the user's own. Nothing that is already there is replaced or removed.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { counted, InputError } from "@seedpath/audit/internal";

type State = "absent" | "same" | "other";

function stateOf(path: string, text: string): State {
  // A link counts as something else, even when it leads nowhere.
  const found = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!found) return "absent";
  const mayBeSame = found.isFile() && found.size === Buffer.byteLength(text);
  return mayBeSame && fs.readFileSync(path).equals(Buffer.from(text)) ? "same" : "other";
}

/** Creates all the files or, after a failure, none of them. */
function createAll(files: { path: string; text: string }[]): void {
  const created: string[] = [];
  try {
    for (const { path, text } of files) {
      fs.mkdirSync(dirname(path), { recursive: true });
      // This fails for a file that has appeared since the check.
      const descriptor = fs.openSync(path, "wx");
      created.push(path);
      try {
        fs.writeFileSync(descriptor, text);
      } finally {
        fs.closeSync(descriptor);
      }
    }
  } catch (error) {
    for (const path of created) fs.rmSync(path, { force: true });
    throw error;
  }
}

/** `texts` has the files by their paths within `folder`. If any would differ from what is there, none is written. */
export function addFiles(folder: string, texts: ReadonlyMap<string, string>): void {
  try {
    const files = [...texts].map(([name, text]) => {
      const path = join(folder, name);
      return { path, text, state: stateOf(path, text) };
    });
    const [first, ...more] = files.filter(({ state }) => state === "other");
    if (first) {
      const others = more.length > 0 ? ` and ${counted(more.length, "other file")}` : "";
      throw new Error(`that would replace ${first.path}${others}. Choose another folder, or move the old files away.`);
    }
    createAll(files.filter(({ state }) => state === "absent"));
  } catch (error) {
    throw new InputError(`Nothing was written to ${folder}: ${(error as Error).message}`);
  }
}
