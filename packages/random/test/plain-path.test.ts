import { vi } from "vitest";
import { testVectors } from "../../../tools/vector-tests.js";
import { profiles } from "../src/operations.js";

// The kernel is chosen at the first draw, so this is early enough.
vi.stubGlobal("WebAssembly", undefined);

testVectors({ numpy: profiles.numpy });
