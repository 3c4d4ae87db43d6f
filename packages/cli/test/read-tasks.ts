import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readTaskIds } from "../src/tasks/read-task-ids.js";
import { scratchFile } from "./run-cli.js";

export const parquet = (name) => readFileSync(join(import.meta.dirname, `fixtures/parquet/${name}.parquet`));

/** The ids of a task file with this name and content, and its warnings, one a line. */
export async function readTasks(name, content, options = {}) {
  const warnings = [];
  const ids = await readTaskIds(
    scratchFile(name, content),
    options,
    () => {},
    (warning) => warnings.push(warning),
  );
  return { ids, warnings: warnings.join("\n") };
}

export const quietly = (...ids) => ({ ids, warnings: "" });
