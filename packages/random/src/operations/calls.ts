// What the operation `run` has in common across the profiles: see spec/rules/streams.md.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { SeedingError } from "@seedpath/core";

export interface Call {
  call: string;
  times?: string;
  digest?: boolean;
  big?: boolean;
  population?: string | string[];
}

/** The stream of a run, which a call may replace. */
export interface Slot<Stream> {
  stream: Stream;
}

export type Handlers<Stream, Fields> = Record<
  string,
  (stream: Stream, call: Call & Fields, slot: Slot<Stream>) => unknown
>;

const bits = new DataView(new ArrayBuffer(8));

export function float(hex: string): number {
  bits.setBigUint64(0, BigInt(`0x${hex}`));
  return bits.getFloat64(0);
}

export function floatBits(value: number | ArrayLike<number>): unknown {
  if (typeof value !== "number") return Array.from(value, floatBits);
  bits.setFloat64(0, value);
  return bits.getBigUint64(0).toString(16).padStart(16, "0");
}

/** A number where that is exact, else a bigint. The type says number because the overloads take either. */
export function integer(text: string, big = false): number {
  return (big || !Number.isSafeInteger(Number(text)) ? BigInt(text) : Number(text)) as number;
}

export function optional<T, U>(field: T | undefined, decode: (field: T) => U): U | undefined {
  return field === undefined ? undefined : decode(field);
}

/** The options of a call, if it has a size. The type says none because the overloads take either. */
export const sizeOption = ({ size }: { size?: string }): undefined =>
  optional(size, (count) => ({ size: Number(count) })) as undefined;

/** A call's float parameters without those left out at the end, and then its options, as a user would pass them. */
export function withDefaults<Typed extends number[] = []>(
  call: { size?: string },
  ...parameters: (string | undefined)[]
): Typed {
  const given = parameters.slice(0, parameters.findLastIndex((parameter) => parameter !== undefined) + 1);
  return [...given.map((parameter) => optional(parameter, float)), sizeOption(call)] as Typed;
}

export const text = (value: unknown): unknown => (Array.isArray(value) ? value.map(text) : String(value));

/** A count or a list. The type says list because the overloads take either. */
export const population = (call: Call): string[] =>
  (typeof call.population === "string" ? Number(call.population) : call.population) as string[];

export function shuffled(stream: { shuffle(items: unknown[]): void }, call: Call): unknown {
  const source = population(call);
  const items = typeof source === "number" ? [...Array(source).keys()] : [...source];
  stream.shuffle(items);
  return text(items);
}

/** The calls `raw`, `clone` and `restore`. */
export function sharedCalls<Saved, Stream extends { clone(): Stream; toJSON(): Saved }>(
  raw: (stream: Stream) => number | bigint,
  fromJSON: (saved: Saved) => Stream,
): Handlers<Stream, unknown> {
  return {
    raw: (stream) => String(raw(stream)),
    clone(stream, _, slot) {
      slot.stream = stream.clone();
      return String(raw(stream));
    },
    restore(stream, _, slot) {
      slot.stream = fromJSON(JSON.parse(JSON.stringify(stream)));
      return null;
    },
  };
}

export interface TwisterPosition {
  words: string[];
  index: string;
}

export const readPosition = ({ words, index }: TwisterPosition) => ({ words: words.map(Number), index: Number(index) });

export function writePosition(stream: { toJSON(): { words: number[]; index: number } }): TwisterPosition {
  const { words, index } = stream.toJSON();
  return { words: words.map(String), index: String(index) };
}

export function play<Stream, Fields>(
  stream: Stream,
  calls: (Call & Fields)[],
  handlers: Handlers<Stream, Fields>,
): unknown[] {
  const slot = { stream };
  return calls.map((call) => {
    const handler = handlers[call.call];
    if (!handler) throw new Error(`There is no call ${call.call}`);
    const once = (): unknown => handler(slot.stream, call, slot);
    try {
      const result = call.times === undefined ? once() : Array.from({ length: Number(call.times) }, once);
      return call.digest ? bytesToHex(sha256(utf8ToBytes([result].flat(3).join(",")))) : result;
    } catch (error) {
      if (error instanceof SeedingError) return { error: error.code };
      throw error;
    }
  });
}
