import { quoted } from "../terminal.js";

/** Which seed is meant. The keys are those of the `--json` reports. */
export interface Place {
  task_id: string;
  /** Null for a constant seed. */
  rep_index: number | null;
  path: string;
}

export function describePlace({ task_id, rep_index, path }: Place): string {
  return `task ${quoted(task_id)}, ${rep_index === null ? "constant" : `repetition ${rep_index}`}, path ${quoted(path)}`;
}
