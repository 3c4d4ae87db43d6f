import { afterAll, expect, vi } from "vitest";
import { testVectors } from "../../../tools/vector-tests.js";
import { profiles } from "../src/operations.js";

const hashes = vi.hoisted(() => ({ portable: 0 }));

vi.mock("#sha256", async () => {
  const { sha256 } = await import("../src/sha256-portable.js");
  return {
    sha256(text) {
      hashes.portable++;
      return sha256(text);
    },
  };
});

testVectors(profiles);

// If the replacement missed its module, Node's hash would pass these vectors in its place.
afterAll(() => expect(hashes.portable).toBeGreaterThan(100));
