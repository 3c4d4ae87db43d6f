// Melissa O'Neill's PCG XSL RR 128/64, with NumPy's seeding and its buffer of half a word.
import { fromWords, joinWords } from "../words.js";
import type { BitGenerator } from "./bit-generator.js";
import { HIGH_OUTPUT, INCREMENT, type Kernel, STATE } from "./kernel.js";
import { plainKernel } from "./kernel-plain.js";
import { wasmKernel } from "./kernel-wasm.js";

const MULTIPLIER = 0x2360ed051fc65da44385df649fccf645n;
const STATE_WORDS = 8;

let kernel: Kernel | undefined;
/** The words of the generator whose state is in the kernel. Nothing else is kept, so generators need no disposal. */
let resident: number[] | undefined;

function swapIn(words: number[]): Kernel {
  kernel ??= wasmKernel() ?? plainKernel();
  const { registers } = kernel;
  if (resident) for (let index = STATE; index < INCREMENT; index++) resident[index] = registers[index] as number;
  for (let index = 0; index < STATE_WORDS; index++) registers[index] = words[index] as number;
  resident = words;
  return kernel;
}

const split = (value: bigint): number[] =>
  [0n, 32n, 64n, 96n].map((shift) => Number(BigInt.asIntN(32, value >> shift)));

export class Pcg64 implements BitGenerator {
  /** Whether `spare`, the high half of an output whose low half was used, is still to be used. */
  hasSpare = false;
  spare = 0;
  /** State and increment, laid out as in the kernel. Out of date while they are resident there. */
  readonly #words: number[];

  private constructor(words: number[]) {
    this.#words = words;
  }

  static at(state: bigint, increment: bigint): Pcg64 {
    return new Pcg64([...split(state), ...split(increment)]);
  }

  /** From 8 words of a seed sequence: four 64-bit words, the high and low halves of a start and of a stream number. */
  static seeded(seed: readonly number[]): Pcg64 {
    const words = [0, 0, 0, 0, 0, 0, 0, 0];
    let shiftedOut = 1;
    let carry = 0;
    for (let index = 0; index < 4; index++) {
      const stream = seed[4 + (index ^ 2)] as number;
      const increment = (stream << 1) | shiftedOut;
      const sum = (seed[index ^ 2] as number) + (increment >>> 0) + carry;
      words[STATE + index] = sum | 0;
      words[INCREMENT + index] = increment;
      shiftedOut = stream >>> 31;
      carry = (sum * 2 ** -32) | 0;
    }
    const generator = new Pcg64(words);
    generator.kernel().next();
    return generator;
  }

  /** The kernel with this generator's state in it, good until another generator is used. */
  kernel(): Kernel {
    return resident === this.#words ? (kernel as Kernel) : swapIn(this.#words);
  }

  get state(): bigint {
    return fromWords(this.kernel().registers.subarray(STATE, INCREMENT));
  }

  get increment(): bigint {
    return fromWords(this.#words.slice(INCREMENT));
  }

  random(): number {
    return this.kernel().random();
  }

  nextLowWord(): number {
    return this.kernel().next();
  }

  highWord(): number {
    return (kernel as Kernel).registers[HIGH_OUTPUT] as number;
  }

  nextUint64(): bigint {
    const loaded = this.kernel();
    return joinWords(loaded.next(), loaded.registers[HIGH_OUTPUT] as number);
  }

  nextUint32(): number {
    this.hasSpare = !this.hasSpare;
    if (!this.hasSpare) return this.spare >>> 0;
    const loaded = this.kernel();
    const low = loaded.next();
    this.spare = loaded.registers[HIGH_OUTPUT] as number;
    return low >>> 0;
  }

  /** The generator `steps` outputs on, without a spare. A step is an affine map, so its powers come from squaring. */
  advanced(steps: bigint): Pcg64 {
    let { state, increment: addend } = this;
    let factor = MULTIPLIER;
    for (let rest = BigInt.asUintN(128, steps); rest > 0n; rest >>= 1n) {
      if (rest & 1n) state = BigInt.asUintN(128, state * factor + addend);
      addend = BigInt.asUintN(128, addend * (factor + 1n));
      factor = BigInt.asUintN(128, factor * factor);
    }
    return Pcg64.at(state, this.increment);
  }

  clone(): Pcg64 {
    const copy = new Pcg64(Array.from(this.kernel().registers.subarray(0, STATE_WORDS)));
    copy.hasSpare = this.hasSpare;
    copy.spare = this.spare;
    return copy;
  }
}
