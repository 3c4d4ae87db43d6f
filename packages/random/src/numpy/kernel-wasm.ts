import { HIGH_OUTPUT, type Kernel, REGISTER_COUNT } from "./kernel.js";
import { KERNEL_BASE64 } from "./kernel-binary.js";
import { standardNormal } from "./ziggurat.js";
import { LIMITS, WIDTHS } from "./ziggurat-tables.js";

/** What kernel.wat exports. */
interface Exports {
  memory: { buffer: ArrayBuffer };
  next(): number;
  random(): number;
  fillRandom(): void;
  fillNormal(firstByte: number): number;
}

/** TypeScript declares this global only with the DOM's types. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Exports };
};

const ADDRESS = { limits: 4096, widths: 8192, chunk: 12288 };
const LOW_OUTPUT = HIGH_OUTPUT + 1;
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
  const chunk = new Float64Array(buffer, ADDRESS.chunk, CHUNK_LENGTH);
  const registers = new Int32Array(buffer, 0, REGISTER_COUNT + 1);
  const { next, random, fillRandom, fillNormal } = wasm;

  // Whole chunks, then single draws. Each fill has its own loop, since a call with one target is a direct call.
  const kernel: Kernel = {
    registers,
    next,
    random,
    fillRandom(target) {
      let done = 0;
      for (; done + CHUNK_LENGTH <= target.length; done += CHUNK_LENGTH) {
        fillRandom();
        target.set(chunk, done);
      }
      while (done < target.length) target[done++] = random();
    },
    fillNormal(target) {
      let done = 0;
      for (; done + CHUNK_LENGTH <= target.length; done += CHUNK_LENGTH) {
        for (let at = 0; at < CHUNK_LENGTH; at++) {
          at = fillNormal(at << 3) >> 3;
          if (at < CHUNK_LENGTH) chunk[at] = standardNormal(kernel, registers[LOW_OUTPUT] as number);
        }
        target.set(chunk, done);
      }
      while (done < target.length) target[done++] = standardNormal(kernel, next());
    },
  };
  return kernel;
}
