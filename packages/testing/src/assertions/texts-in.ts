// Finds all the text that a value holds. What cannot be read is reported, because it might hold anything.
import { types } from "node:util";

export type Found = [path: PropertyKey[], text: string];

/** Whether the value's content is available only asynchronously or only once, or cannot be listed at all. */
function isUnreadable(value: object): boolean {
  const has = (method: PropertyKey): boolean => typeof Reflect.get(value, method) === "function";
  return (
    has("then") || has("arrayBuffer") || has(Symbol.asyncIterator) || types.isWeakMap(value) || types.isWeakSet(value)
  );
}

function bytesOf(value: unknown): Uint8Array | undefined {
  if (types.isAnyArrayBuffer(value)) return new Uint8Array(value);
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  // This is what JSON makes of a Buffer.
  const { type, data } = Object(value);
  return type === "Buffer" && Array.isArray(data) ? Uint8Array.from(data) : undefined;
}

/** Bytes do not say how they are encoded, so they are read in each usual way. */
function readingsOf(bytes: Uint8Array): string[] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return (["utf8", "latin1", "utf16le"] as const).map((encoding) => buffer.toString(encoding));
}

/** The own members, hidden ones such as an error's cause included, and the getters of the value's classes. */
function membersOf(value: object): [key: PropertyKey, item: unknown][] {
  const keys = Reflect.ownKeys(value).filter((key) => !(Array.isArray(value) && /^(\d+|length)$/.test(String(key))));
  for (
    let type = Object.getPrototypeOf(value);
    type && Object.getPrototypeOf(type);
    type = Object.getPrototypeOf(type)
  ) {
    keys.push(
      ...Object.getOwnPropertyNames(type).filter(
        (key) => key !== "size" && Object.getOwnPropertyDescriptor(type, key)?.get,
      ),
    );
  }
  // A stack repeats the message, and adds file names and line numbers that are no part of the output.
  const isStack = (key: PropertyKey): boolean => key === "stack" && !Object.keys(value).includes(key);
  return keys.filter((key) => !isStack(key)).map((key) => [key, readMember(value, key)]);
}

/** A getter that throws shows nothing to any other reader either. */
function readMember(value: object, key: PropertyKey): unknown {
  try {
    return Reflect.get(value, key);
  } catch {
    return undefined;
  }
}

/** What a class with private fields shows of itself. */
function shownFormsOf(value: object): unknown[] {
  const { toJSON, toString: print } = value as { toJSON?: unknown; toString?: unknown };
  const isOwnPrint = !Array.isArray(value) && !types.isNativeError(value) && typeof print === "function";
  const printed: unknown = isOwnPrint ? print.call(value) : undefined;
  return [
    typeof toJSON === "function" ? toJSON.call(value) : undefined,
    /^\[object .*\]$/.test(String(printed)) ? undefined : printed,
  ];
}

/** Getters and `toJSON` can make new objects without end. */
const MAX_DEPTH = 1000;

export function* textsIn(
  value: unknown,
  path: PropertyKey[],
  seen: Set<unknown>,
  onUnreadable: (path: PropertyKey[], value: object) => void,
): Generator<Found> {
  if (["string", "number", "bigint", "symbol"].includes(typeof value)) yield [path, String(value)];
  if (typeof value !== "object" || value === null || seen.has(value)) return;
  seen.add(value);
  if (isUnreadable(value) || path.length > MAX_DEPTH) return onUnreadable(path, value);
  const within = (item: unknown, ...keys: PropertyKey[]): Generator<Found> =>
    textsIn(item, [...path, ...keys], seen, onUnreadable);
  if (types.isBoxedPrimitive(value)) return yield* within(value.valueOf());
  const bytes = bytesOf(value);
  if (bytes) {
    for (const text of readingsOf(bytes)) yield [path, text];
    // The items of a typed array with more than one byte each are also searched as numbers.
    if (Reflect.get(value, "BYTES_PER_ELEMENT") > 1) yield* within(Array.from(value as Iterable<unknown>));
    return;
  }
  if (Symbol.iterator in value) {
    const items = [...(value as Iterable<unknown>)];
    for (const [index, item] of items.entries()) yield* within(item, index);
    // The chunks of a body may be cut in the middle of a value.
    const chunks = items.map(bytesOf);
    if (chunks.length > 1 && chunks.every((chunk) => chunk !== undefined)) yield* within(Buffer.concat(chunks));
  }
  for (const [key, item] of membersOf(value)) {
    if (Object.prototype.propertyIsEnumerable.call(value, key)) yield [path, String(key)];
    yield* within(item, key);
  }
  for (const form of shownFormsOf(value)) yield* within(form);
}
