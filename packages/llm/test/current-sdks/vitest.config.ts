// Runs the tests that use vendors' SDKs with the versions of package.json beside this file, which `.ci/install` provides.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { toolsFolder } from "../../../../tools/toolchains.js";

const importer = join(toolsFolder, "sdks/package.json");
const names = Object.keys(JSON.parse(readFileSync(importer, "utf8")).dependencies);

export default defineConfig({
  root: join(import.meta.dirname, ".."),
  plugins: [
    {
      name: "current-sdks",
      enforce: "pre",
      resolveId(id) {
        return names.some((name) => id === name || id.startsWith(`${name}/`)) ? this.resolve(id, importer) : undefined;
      },
    },
  ],
  test: { include: ["*.sdk.test.ts", "current-sdks/*.check.ts"], testTimeout: 60_000 },
});
