import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";

test.each(["index.js", "ai-sdk/index.js"])("%s loads no vendor SDK, nor any package but the hashes", async (entry) => {
  const entryPoints = [join(import.meta.dirname, "../dist", entry)];
  const { metafile } = await build({
    entryPoints,
    bundle: true,
    platform: "node",
    format: "esm",
    write: false,
    metafile: true,
  });
  const inputs = Object.keys(metafile.inputs);
  expect(inputs.some((path) => path.endsWith("provider-table.js"))).toBe(true);
  expect(inputs.filter((path) => /node_modules\/(?!@noble\/hashes)/.test(path))).toEqual([]);
});
