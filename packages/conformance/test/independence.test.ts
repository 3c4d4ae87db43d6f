import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";

test("the judge imports none of the packages that it judges", async () => {
  const { metafile } = await build({
    entryPoints: ["index.ts", "internal.ts"].map((name) => join(import.meta.dirname, "../src", name)),
    outdir: "unused",
    write: false,
    bundle: true,
    platform: "node",
    packages: "external",
    metafile: true,
  });
  const imported = Object.values(metafile.inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  const workspaces = imported.flatMap((path) => /^@seedpath\/\w+/.exec(path) ?? []);
  expect([...new Set(workspaces)]).toEqual(["@seedpath/spec"]);
});
