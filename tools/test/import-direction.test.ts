import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { expect, test } from "vitest";
import { listWorkspaces } from "../workspaces.js";

const base = ["spec", "core", "random"];
const MAY_IMPORT = {
  spec: [],
  core: ["spec"],
  random: ["spec", "core"],
  select: ["core"],
  llm: [...base, "select"],
  testing: base,
  rl: base,
  audit: ["spec", "core", "llm"],
  // The judge must not share code with what it judges.
  conformance: ["spec"],
  cli: [...base, "select", "llm", "testing", "rl", "audit", "conformance"],
};

function importsOf(folder) {
  const files = readdirSync(join(folder, "src"), { recursive: true }).filter((name) => /\.[cm]?ts$/.test(name));
  return files.flatMap((name) => {
    const file = join(folder, "src", name);
    const code = readFileSync(file, "utf8").replace(/^\s*(\/\/|\/?\*).*$/gm, "");
    const statements = code.matchAll(
      /^(?:import|export)( type)? (?:[\w\s,*{}]+ from )?"([^"]+)"|\bimport\("([^"]+)"\)/gm,
    );
    return [...statements].map(([, typeOnly, stated, dynamic]) => ({
      file,
      specifier: stated ?? dynamic,
      typeOnly: Boolean(typeOnly),
    }));
  });
}

test.each(listWorkspaces())(
  "$shortName imports only downwards, and only what it declares",
  ({ shortName, folder, manifest }) => {
    const declared = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
    const imports = importsOf(folder);
    const wrong = imports.filter(({ file, specifier, typeOnly }) => {
      if (specifier.startsWith(".")) return relative(folder, resolve(dirname(file), specifier)).startsWith("..");
      if (/^(node:|#)/.test(specifier)) return false;
      const [name] = specifier.match(/^(@[^/]+\/)?[^/]+/);
      if (name.startsWith("@seedpath/") && !MAY_IMPORT[shortName].includes(name.split("/")[1])) return true;
      return !typeOnly && !declared.includes(name);
    });
    expect(imports.length).toBeGreaterThan(0);
    expect(wrong).toEqual([]);
  },
);
