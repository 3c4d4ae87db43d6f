import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { expect, test } from "vitest";
import { listWorkspaces } from "../workspaces.js";

/** The files of the same package that a file loads. An import of types alone loads nothing. */
function loadedBy(file) {
  const statements = readFileSync(file, "utf8").matchAll(
    /^(?:import|export) (?!type )[\w\s,*{}]+ from "(\.[^"]+)\.js"/gm,
  );
  return [...statements].map(([, specifier]) => resolve(dirname(file), `${specifier}.ts`));
}

test.each(listWorkspaces())("no file of $shortName loads itself through others", ({ folder }) => {
  const finished = new Set();
  const cycles = [];
  function visit(file, trail) {
    if (trail.includes(file)) cycles.push(trail.slice(trail.indexOf(file)).map((each) => relative(folder, each)));
    if (trail.includes(file) || finished.has(file)) return;
    for (const next of loadedBy(file)) visit(next, [...trail, file]);
    finished.add(file);
  }
  for (const name of readdirSync(join(folder, "src"), { recursive: true })) {
    if (name.endsWith(".ts")) visit(join(folder, "src", name), []);
  }
  expect([finished.size > 0, cycles]).toEqual([true, []]);
});
