import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fillNormal } from "../src/numpy/fills.js";
import { HIGH_OUTPUT } from "../src/numpy/kernel.js";
import { plainKernel } from "../src/numpy/kernel-plain.js";
import { wasmKernel } from "../src/numpy/kernel-wasm.js";
import { fromWords, joinWords } from "../src/words.js";

/** Carries go wrong at the ends of a word's range, which uniform words never reach. */
const word = fc.oneof(fc.constantFrom(0, 1, -1, -2, 2 ** 31 - 1, -(2 ** 31)), fc.noBias(fc.integer()));
const words = fc.array(word, { minLength: 8, maxLength: 8 });

function stepByDefinition(registers) {
  const product = fromWords(registers.slice(0, 4)) * 0x2360ed051fc65da44385df649fccf645n;
  const state = BigInt.asUintN(128, product + fromWords(registers.slice(4)));
  const folded = BigInt.asUintN(64, state ^ (state >> 64n));
  return [state, BigInt.asUintN(64, ((folded << 64n) | folded) >> (state >> 122n))];
}

describe.each([
  ["WebAssembly", wasmKernel()],
  ["plain", plainKernel()],
])("the %s kernel", (_, kernel) => {
  test("steps as 128-bit arithmetic does, from any state", () => {
    const property = fc.property(words, (registers) => {
      kernel.registers.set(registers);
      const output = joinWords(kernel.next(), kernel.registers[HIGH_OUTPUT]);
      expect([fromWords(kernel.registers.subarray(0, 4)), output]).toEqual(stepByDefinition(registers));
    });
    fc.assert(property, { seed: 1, numRuns: 10_000 });
  });
});

test("both kernels give the same normals to the last place, tails included", () => {
  const [fast, plain] = [wasmKernel(), plainKernel()].map((kernel) => {
    const values = new Float64Array(200_001);
    kernel.registers.set([1, 2, 3, 4, 5, 6, 7, 8]);
    const bits = {
      kernel: () => kernel,
      random: kernel.random,
      nextLowWord: kernel.next,
      highWord: () => kernel.registers[HIGH_OUTPUT],
    };
    fillNormal(bits, values);
    return values;
  });
  expect(fast.filter((value) => Math.abs(value) > 3.66).length).toBeGreaterThan(20);
  expect(fast.findIndex((value, index) => !Object.is(value, plain[index]))).toBe(-1);
});

test("a million short-lived generators leave nothing behind", () => {
  const script = `
    import { defaultRng } from "@seedpath/random";
    function bytesAfter(count) {
      for (let seed = 0; seed < count; seed++) defaultRng(seed).random();
      gc();
      const { heapUsed, external } = process.memoryUsage();
      return heapUsed + external;
    }
    const before = bytesAfter(1000);
    console.log(bytesAfter(1_000_000) - before);`;
  const flags = ["--expose-gc", "--input-type=module", "--eval", script];
  const growth = execFileSync(process.execPath, flags, { cwd: import.meta.dirname, encoding: "utf8" });
  expect(Number.parseInt(growth, 10)).toBeLessThan(1_000_000);
});
