import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const ignored = ["**/node_modules/**", "**/dist/**", "**/fixtures/**"];
const integration = "**/*.integration.test.ts";
const ports = "packages/ports/**/*.test.ts";
const slow = { testTimeout: 300_000, hookTimeout: 300_000, fileParallelism: false };

export default defineConfig({
  test: {
    projects: [
      // Needs only Node. The timeout is generous because many tests start processes on small machines.
      {
        test: {
          name: "unit",
          include: ["**/*.test.ts"],
          exclude: [...ignored, integration, ports],
          testTimeout: 60_000,
          // By default one core stays idle, which is half of a small machine.
          maxWorkers: availableParallelism(),
        },
      },
      // These need what `.ci/install` provides: Python peers, other runtimes, real servers, Go and Rust.
      { test: { name: "integration", include: [integration], exclude: ignored, ...slow } },
      { test: { name: "ports", include: [ports], exclude: ignored, ...slow } },
    ],
  },
});
