// PCG64 on 32-bit words, for hosts that forbid WebAssembly. BigInt would be several times slower.
import { highWord } from "../words.js";
import { HIGH_OUTPUT, INCREMENT, type Kernel, REGISTER_COUNT, STATE } from "./kernel.js";

const [M0, M1, M2, M3] = [0x9fccf645, 0x4385df64, 0x1fc65da4, 0x2360ed05];

const low = (a: number, b: number): number => Math.imul(a, b) >>> 0;
const high = (a: number, b: number): number => highWord(a, b, low(a, b));
const carry = (column: number): number => (column * 2 ** -32) | 0;

/** state = state * multiplier + increment, by long multiplication. A column's sum stays exact in a float. */
function step(registers: Int32Array): void {
  const s0 = (registers[STATE] as number) >>> 0;
  const s1 = (registers[STATE + 1] as number) >>> 0;
  const s2 = (registers[STATE + 2] as number) >>> 0;
  const s3 = registers[STATE + 3] as number;
  let column = low(s0, M0) + ((registers[INCREMENT] as number) >>> 0);
  registers[STATE] = column;
  column = carry(column) + high(s0, M0) + low(s0, M1) + low(s1, M0) + ((registers[INCREMENT + 1] as number) >>> 0);
  registers[STATE + 1] = column;
  column = carry(column) + high(s0, M1) + high(s1, M0) + ((registers[INCREMENT + 2] as number) >>> 0);
  column += low(s0, M2) + low(s1, M1) + low(s2, M0);
  registers[STATE + 2] = column;
  column = carry(column) + high(s0, M2) + high(s1, M1) + high(s2, M0) + (registers[INCREMENT + 3] as number);
  registers[STATE + 3] = column + Math.imul(s0, M3) + Math.imul(s1, M2) + Math.imul(s2, M1) + Math.imul(s3, M0);
}

/** The state's halves XORed, then rotated right by its top 6 bits. */
function output(registers: Int32Array): number {
  const top = registers[STATE + 3] as number;
  const lower = (registers[STATE] as number) ^ (registers[STATE + 2] as number);
  const upper = (registers[STATE + 1] as number) ^ top;
  // A rotation by 32 or more swaps the words first. Masks are used, because a branch here would be unpredictable.
  const swap = (lower ^ upper) & (top >> 31);
  const first = lower ^ swap;
  const second = upper ^ swap;
  const shift = (top >>> 26) & 31;
  registers[HIGH_OUTPUT] = (second >>> shift) | ((first << 1) << (31 - shift));
  return (first >>> shift) | ((second << 1) << (31 - shift));
}

export function plainKernel(): Kernel {
  const registers = new Int32Array(REGISTER_COUNT);
  const kernel: Kernel = {
    registers,
    next() {
      step(registers);
      return output(registers);
    },
    random() {
      const lowBits = kernel.next() >>> 11;
      return (((registers[HIGH_OUTPUT] as number) >>> 0) * 2 ** 21 + lowBits) * 2 ** -53;
    },
  };
  return kernel;
}
