// An action is replayed many times, but `chooseAction` may reuse one buffer and an environment may change what it gets.
import { firstDifference, snapshot } from "./snapshot.js";

/** Gives the action as it was when it was chosen. */
export type KeptAction = () => unknown;

function copyOf(value: unknown, copies = new Map<unknown, unknown>()): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  // A typed array's `slice` keeps its class. That of a Node Buffer would also share its memory.
  if (ArrayBuffer.isView(value) && "length" in value) return Uint8Array.prototype.slice.call(value);
  const isBuiltIn = !Array.isArray(value) && Object.prototype.toString.call(value) !== "[object Object]";
  if (isBuiltIn) return Symbol.iterator in value || "byteLength" in value ? structuredClone(value) : value;
  const copy: object = Array.isArray(value) ? [] : Object.create(Object.getPrototypeOf(value));
  copies.set(value, copy);
  for (const [key, member] of Object.entries(value)) Reflect.set(copy, key, copyOf(member, copies));
  return copy;
}

/**
 * An environment may recognise an action by its object identity. So the original object is replayed while it is
 * unchanged, and a copy is used only after it has changed.
 */
export function keepAction(action: unknown): KeptAction {
  if (typeof action !== "object" || action === null) return () => action;
  const copy = copyOf(action);
  if (ArrayBuffer.isView(action)) return () => copyOf(copy);
  const asChosen = snapshot(action, []);
  return () => (firstDifference(asChosen, snapshot(action, [])) ? copyOf(copy) : action);
}
