import { quoted } from "./wording.js";

/** Which seed is meant. */
export interface Place {
  task_id: string;
  /** Null for a constant seed. */
  rep_index: number | null;
  path: string;
}

/** Without a path, the whole row of that task and repetition is meant. */
export type PlaceOrRow = Omit<Place, "path"> & { path: string | null };

export function describePlace({ task_id, rep_index, path }: PlaceOrRow): string {
  const task = `task ${quoted(task_id)}`;
  if (path === null) return rep_index === null ? task : `${task}, repetition ${rep_index}`;
  return `${task}, ${rep_index === null ? "constant" : `repetition ${rep_index}`}, path ${quoted(path)}`;
}
