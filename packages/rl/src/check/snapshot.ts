// Results are copied as soon as they arrive, because environments often reuse one buffer for every observation.
import { describe } from "@seedpath/core/internal";

/** The snapshot of a container: its type and its copied contents. A primitive value serves as its own snapshot. */
class Branch {
  constructor(
    readonly type: string,
    readonly children: Map<string, unknown> | ArrayLike<unknown>,
  ) {}
}

export interface FieldDifference {
  field: string;
  expected: string;
  actual: string;
}

const ABSENT = Symbol("absent");

const keyPath = (path: string, key: string): string => (path === "" ? key : `${path}.${key}`);

/** The contents of a list-like value, with bytes and numbers already copied. */
function itemsOf(value: object): ArrayLike<unknown> | undefined {
  if (value instanceof ArrayBuffer) return new Uint8Array(value).slice();
  if (value instanceof DataView) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice();
  // Not the value's own `slice`, which for a Node Buffer shares its memory.
  if (ArrayBuffer.isView(value)) return Uint8Array.prototype.slice.call(value);
  return Symbol.iterator in value ? Array.from(value as Iterable<unknown>) : undefined;
}

/** A deep copy for comparison, without the fields in `ignored`. */
export function snapshot(value: unknown, ignored: readonly string[], path = "", parents: unknown[] = []): unknown {
  if (ignored.includes(path)) return ABSENT;
  if (typeof value === "function") return new Branch("a function", []);
  if (typeof value !== "object" || value === null) return value;
  if (parents.includes(value)) return new Branch("a cycle", []);
  const copy = (child: unknown, at: string): unknown => snapshot(child, ignored, at, [...parents, value]);
  const items = itemsOf(value);
  if (ArrayBuffer.isView(items)) return new Branch("a list", items);
  if (items) {
    const copies = Array.from(items, (item, index) => copy(item, `${path}[${index}]`));
    return new Branch("a list", copies);
  }
  // Dates and classes with private fields show their state only through toJSON.
  const { toJSON } = value as { toJSON?: unknown };
  const shown: unknown = typeof toJSON === "function" ? toJSON.call(value) : value;
  if (shown !== value) return copy(shown, path);
  const entries = Object.entries(value).map(([key, child]) => [key, copy(child, keyPath(path, key))] as const);
  return new Branch("an object", new Map(entries));
}

function describeLeaf(value: unknown): string {
  if (value instanceof Branch) return value.type;
  if (value === ABSENT) return "absent";
  return Object.is(value, -0) ? "-0" : typeof value === "bigint" ? `${value}n` : describe(value);
}

type Pair = [path: string, expected: unknown, actual: unknown];

function* unequalChildren({ children: left }: Branch, { children: right }: Branch, path: string): Generator<Pair> {
  if (left instanceof Map && right instanceof Map) {
    const at = (map: Map<string, unknown>, key: string): unknown => (map.has(key) ? map.get(key) : ABSENT);
    for (const key of new Set([...left.keys(), ...right.keys()])) {
      yield [keyPath(path, key), at(left, key), at(right, key)];
    }
    return;
  }
  const [a, b] = [left, right] as [ArrayLike<unknown>, ArrayLike<unknown>];
  yield [keyPath(path, "length"), a.length, b.length];
  for (let index = 0; index < a.length; index++) {
    if (!Object.is(a[index], b[index])) yield [`${path}[${index}]`, a[index], b[index]];
  }
}

/** The first field in which two snapshots differ at all: NaN equals NaN, and 0 is not -0. */
export function firstDifference(expected: unknown, actual: unknown, path = ""): FieldDifference | undefined {
  if (Object.is(expected, actual)) return undefined;
  if (!(expected instanceof Branch && actual instanceof Branch && expected.type === actual.type)) {
    return { field: path, expected: describeLeaf(expected), actual: describeLeaf(actual) };
  }
  for (const [childPath, left, right] of unequalChildren(expected, actual, path)) {
    const difference = firstDifference(left, right, childPath);
    if (difference) return difference;
  }
  return undefined;
}
