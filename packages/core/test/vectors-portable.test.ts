import { vi } from "vitest";
import { testVectors } from "../../../tools/vector-tests.js";
import { profiles } from "../src/operations.js";

vi.mock("#sha256", () => import("../src/sha256-portable.js"));

testVectors(profiles);
