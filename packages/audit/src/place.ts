import { quoted } from "./wording.js";

/** Identifies one seed by its task, repetition and path. */
export interface Place {
  task_id: string;
  /** Null for a constant seed. */
  rep_index: number | null;
  path: string;
}

/** Identifies one seed or, when the path is null, the whole row of that task and repetition. */
export type PlaceOrRow = Omit<Place, "path"> & { path: string | null };

export function describePlace({ task_id, rep_index, path }: PlaceOrRow): string {
  const task = `task ${quoted(task_id)}`;
  if (path === null) return rep_index === null ? task : `${task}, repetition ${rep_index}`;
  return `${task}, ${rep_index === null ? "constant" : `repetition ${rep_index}`}, path ${quoted(path)}`;
}
