// CPython's integers: as many bits as the bound has, drawn again until they are below it.
import { describe } from "@seedpath/core/internal";
import { checkInteger, emptyRange, type Integer, repeat } from "../checks.js";
import { streamError } from "../errors.js";
import { fromWords } from "../words.js";
import type { Twister } from "./twister.js";

/** Up to 53 bits. Words fill the result from its low end, and the last word gives its top bits. */
export function smallBits(engine: Twister, count: number): number {
  if (count === 0) return 0;
  if (count <= 32) return engine.nextUint32() >>> (32 - count);
  return engine.nextUint32() + (engine.nextUint32() >>> (64 - count)) * 2 ** 32;
}

export function bigBits(engine: Twister, count: number): bigint {
  return fromWords(repeat(Math.ceil(count / 32), (index) => smallBits(engine, Math.min(32, count - 32 * index))));
}

/** From 0 to `count` - 1, for a safe count from 1 up. */
export function smallBelow(engine: Twister, count: number): number {
  const length = count < 2 ** 32 ? 32 - Math.clz32(count) : 64 - Math.clz32(count / 2 ** 32);
  for (;;) {
    const value = smallBits(engine, length);
    if (value < count) return value;
  }
}

function bigBelow(engine: Twister, count: bigint): bigint {
  const length = count.toString(2).length;
  for (;;) {
    const value = bigBits(engine, length);
    if (value < count) return value;
  }
}

/** One of `start`, `start + step` and so on, short of `stop`. A bigint among the arguments gives a bigint. */
export function fromRange(engine: Twister, start: unknown, stop: unknown, step: unknown): Integer {
  checkInteger(start, "The start");
  checkInteger(stop, "The stop");
  checkInteger(step, "The step");
  const plain = typeof start === "number" && typeof stop === "number" && typeof step === "number";
  if (plain && step === 1 && start < stop && stop - start < 2 ** 53) return start + smallBelow(engine, stop - start);
  const stride = BigInt(step);
  if (stride === 0n) throw streamError("invalid-range", "The step is 0. Pass any other integer.");
  const count = (BigInt(stop) - BigInt(start) + stride - (stride > 0n ? 1n : -1n)) / stride;
  if (count < 1n) throw emptyRange(`from ${describe(start)} to before ${describe(stop)} in steps of ${describe(step)}`);
  const value = BigInt(start) + stride * bigBelow(engine, count);
  return plain ? Number(value) : value;
}

/** From `min` to `max`, both included. */
export function between(engine: Twister, min: unknown, max: unknown): Integer {
  checkInteger(min, "The lower bound");
  checkInteger(max, "The upper bound");
  if (min > max) throw emptyRange(`from ${describe(min)} to ${describe(max)}`);
  const plain = typeof min === "number" && typeof max === "number";
  if (plain && max < Number.MAX_SAFE_INTEGER) return fromRange(engine, min, max + 1, 1);
  const value = fromRange(engine, min, BigInt(max) + 1n, 1);
  return plain ? Number(value) : value;
}
