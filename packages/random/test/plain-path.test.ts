import { afterAll, expect, vi } from "vitest";
import { testVectors } from "../../../tools/vector-tests.js";
import { plainKernel } from "../src/numpy/kernel-plain.js";
import { profiles } from "../src/operations.js";

vi.mock("../src/numpy/kernel-plain.js", { spy: true });

// The kernel is chosen at the first draw, so this is early enough.
vi.stubGlobal("WebAssembly", undefined);

testVectors({ numpy: profiles.numpy, "numpy-distributions": profiles["numpy-distributions"] });

// If WebAssembly had been used after all, it would have passed these vectors in the plain kernel's place.
afterAll(() => expect(plainKernel).toHaveBeenCalledOnce());
