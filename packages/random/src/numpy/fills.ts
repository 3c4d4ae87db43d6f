// Bulk draws, which are the only samplers that use the kernel directly. Each gives the same values as that many single
// draws.
import type { BitGenerator } from "./bit-generator.js";
import { type BulkLoops, LOW_OUTPUT } from "./kernel.js";
import type { Pcg64 } from "./pcg64.js";
import { writeBytes } from "./samplers/bytes.js";
import { exponentialFrom } from "./samplers/exponential.js";
import { normalFrom, standardNormal } from "./samplers/normal.js";

/** A ziggurat's two parts: the kernel's loop over the easy outputs, and the sampler, which takes any output. */
interface Ziggurat {
  loop(bulk: BulkLoops, firstByte: number): number;
  from(bits: BitGenerator, firstLow: number): number;
}

const NORMAL: Ziggurat = { loop: (bulk, firstByte) => bulk.normals(firstByte, -0), from: normalFrom };
const NORMAL_WITHOUT_NEGATIVE_ZERO: Ziggurat = {
  loop: (bulk, firstByte) => bulk.normals(firstByte, 0),
  from: (bits, firstLow) => normalFrom(bits, firstLow) + 0,
};
const EXPONENTIAL: Ziggurat = { loop: (bulk, firstByte) => bulk.exponentials(firstByte), from: exponentialFrom };

function fillChunk(bits: Pcg64, bulk: BulkLoops, { loop, from }: Ziggurat): void {
  const { registers } = bits.kernel();
  const { chunk } = bulk;
  for (let at = 0; at < chunk.length; at++) {
    at = loop(bulk, at << 3) >> 3;
    if (at < chunk.length) chunk[at] = from(bits, registers[LOW_OUTPUT] as number);
  }
}

export function fillRandom(bits: Pcg64, target: Float64Array): void {
  const { bulk } = bits.kernel();
  let done = 0;
  if (bulk) {
    const { chunk, fractions } = bulk;
    for (; done + chunk.length <= target.length; done += chunk.length) {
      fractions();
      target.set(chunk, done);
    }
  }
  while (done < target.length) target[done++] = bits.random();
}

/** As `normal()` does, this adds a mean of 0, which turns -0 into 0. */
export function fillNormal(bits: Pcg64, target: Float64Array): void {
  const { bulk } = bits.kernel();
  let done = 0;
  for (; bulk && done + bulk.chunk.length <= target.length; done += bulk.chunk.length) {
    fillChunk(bits, bulk, NORMAL_WITHOUT_NEGATIVE_ZERO);
    target.set(bulk.chunk, done);
  }
  while (done < target.length) target[done++] = standardNormal(bits) + 0;
}

function scaledValues(bits: Pcg64, ziggurat: Ziggurat, size: number, loc: number, scale: number): number[] {
  const { bulk } = bits.kernel();
  const values = new Array<number>(size);
  let done = 0;
  while (bulk && done + bulk.chunk.length <= size) {
    fillChunk(bits, bulk, ziggurat);
    const { chunk } = bulk;
    for (let at = 0; at < chunk.length; at++) values[done++] = loc + scale * (chunk[at] as number);
  }
  while (done < size) values[done++] = loc + scale * ziggurat.from(bits, bits.nextLowWord());
  return values;
}

export const normals = (bits: Pcg64, size: number, loc: number, scale: number): number[] =>
  scaledValues(bits, NORMAL, size, loc, scale);

export const exponentials = (bits: Pcg64, size: number, scale: number): number[] =>
  scaledValues(bits, EXPONENTIAL, size, 0, scale);

export function bytes(bits: Pcg64, length: number): Uint8Array {
  const { bulk } = bits.kernel();
  const result = new Uint8Array(length);
  let done = 0;
  if (bulk && length > 2 * bulk.chunk.byteLength) {
    const chunk = new Uint8Array(bulk.chunk.buffer, bulk.chunk.byteOffset, bulk.chunk.byteLength);
    if (bits.hasSpare) {
      done = 4;
      writeBytes(bits, result.subarray(0, done));
    }
    // The last bytes are left to the sampler, because its draw sets the spare half word, which is part of the state.
    for (; done + chunk.length < length; done += chunk.length) {
      bulk.outputs();
      result.set(chunk, done);
    }
  }
  writeBytes(bits, done === 0 ? result : result.subarray(done));
  return result;
}
