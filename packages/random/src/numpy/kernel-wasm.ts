import * as exponential from "./exponential-tables.js";
import { type Kernel, REGISTER_COUNT } from "./kernel.js";
import { KERNEL_BASE64 } from "./kernel-binary.js";
import { LIMITS, WIDTHS } from "./ziggurat-tables.js";

/** What kernel.wat exports. */
interface Exports {
  memory: { buffer: ArrayBuffer };
  next(): number;
  random(): number;
  fillRandom(): void;
  fillOutputs(): void;
  fillNormal(firstByte: number, addend: number): number;
  fillExponential(firstByte: number): number;
}

/** TypeScript declares this global only with the DOM's types. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Exports };
};

const ADDRESS = { limits: 4096, widths: 8192, chunk: 12288, exponentialLimits: 16384, exponentialWidths: 18432 };
/** As in kernel.wat. Past 2 kB, glibc copies with `rep movsb`, which on Zen 3 costs nearly as much as the draws. */
const CHUNK_LENGTH = 128;

function instantiate(): Exports | undefined {
  // WebAssembly's memory is little-endian, and typed arrays over it follow the host.
  if (new Uint8Array(Uint16Array.of(1).buffer)[0] !== 1) return undefined;
  const bytes = Uint8Array.from(atob(KERNEL_BASE64), (character) => character.charCodeAt(0));
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
  } catch {
    // Hosts forbid it in several ways: no global, a content security policy, a ban on compiling at run time.
    return undefined;
  }
}

/** The fast kernel, or undefined where WebAssembly is forbidden. */
export function wasmKernel(): Kernel | undefined {
  const wasm = instantiate();
  if (!wasm) return undefined;
  const { buffer } = wasm.memory;
  new BigUint64Array(buffer, ADDRESS.limits).set([...LIMITS, ...LIMITS].map(BigInt));
  new Float64Array(buffer, ADDRESS.widths).set([...WIDTHS, ...WIDTHS.map((width) => -width)]);
  new BigUint64Array(buffer, ADDRESS.exponentialLimits).set(exponential.LIMITS.map(BigInt));
  new Float64Array(buffer, ADDRESS.exponentialWidths).set(exponential.WIDTHS);
  const chunk = new Float64Array(buffer, ADDRESS.chunk, CHUNK_LENGTH);
  const registers = new Int32Array(buffer, 0, REGISTER_COUNT);
  const bulk = {
    chunk,
    fractions: wasm.fillRandom,
    outputs: wasm.fillOutputs,
    normals: wasm.fillNormal,
    exponentials: wasm.fillExponential,
  };
  return { registers, next: wasm.next, random: wasm.random, bulk };
}
