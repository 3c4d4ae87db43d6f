// What the reader of every format hands on, so that one rule finds the id in all of them.
import type { TaskFormat } from "./format.js";

export type Value = string | Scalar | List | Fields;

/** A number, a boolean, null, or something that JSON lacks, such as a date. */
export interface Scalar {
  kind: "scalar";
  /** As the file spells it. */
  text: string;
  /** Whether every program would turn this value into the same id, `text`. They disagree on 1.0, for example. */
  isId: boolean;
  data: unknown;
}

export interface List {
  kind: "list";
  /** Items are read only when asked for. With `deeply`, the lists within them are read in the same pass. */
  items(deeply?: boolean): Task[];
}

export interface Fields {
  kind: "fields";
  names: string[];
  values: Value[];
}

export interface Task {
  /** The line or row on which it starts. A reader that knows neither leaves it out, and the tasks are counted. */
  at?: number;
  value: Value;
}

export interface Tasks {
  unit: "line" | "row" | "task";
  batches: AsyncIterable<Iterable<Task>> | Iterable<Task>[];
  /** True where the format does not say whether spaces around a value belong to it. */
  isUnquoted?: true;
  /** The same tasks with all their fields, from a reader that has left out those that the id does not need. */
  inFull?(): Tasks;
}

export interface TaskFileOptions {
  format?: TaskFormat | undefined;
  records?: string | undefined;
  header?: boolean | undefined;
  quotes?: boolean | undefined;
  idField?: string | undefined;
  idFrom?: string[] | undefined;
  idPrefix?: string | undefined;
}

export interface Reading extends TaskFileOptions {
  /** Shows the first warning of each kind. */
  warn(kind: string, message: string): void;
}

export const NULL: Scalar = { kind: "scalar", text: "null", isId: false, data: null };

export const isFields = (value: Value | undefined): value is Fields =>
  typeof value === "object" && value.kind === "fields";

export const isList = (value: Value | undefined): value is List => typeof value === "object" && value.kind === "list";

/** The value as JavaScript's own objects and arrays. */
export function plainOf(value: Value, fromScalar: (scalar: Scalar) => unknown): unknown {
  if (typeof value === "string") return value;
  if (value.kind === "scalar") return fromScalar(value);
  if (value.kind === "list") return value.items(true).map((item) => plainOf(item.value, fromScalar));
  return Object.fromEntries(value.values.map((child, index) => [value.names[index], plainOf(child, fromScalar)]));
}
