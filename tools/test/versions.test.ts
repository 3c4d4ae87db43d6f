import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot } from "../toolchains.js";
import { listWorkspaces, readPackageJson } from "../workspaces.js";

// A Go module has no version in its files: it takes the one of its git tag.
test("every language has the same version", () => {
  const ports = ["python/pyproject.toml", "rust/Cargo.toml"].map(
    (file) => /^version = "(.*)"$/m.exec(readFileSync(join(repositoryRoot, "packages/ports", file), "utf8"))[1],
  );
  const versions = [...ports, ...listWorkspaces().map(({ manifest }) => manifest.version)];
  expect(new Set(versions)).toEqual(new Set([readPackageJson(repositoryRoot).version]));
});
