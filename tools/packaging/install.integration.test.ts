import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { reachableFrom } from "../markdown-links.js";
import { repositoryRoot, toolchain } from "../toolchains.js";
import { listWorkspaces } from "../workspaces.js";

const scratch = mkdtempSync(join(tmpdir(), "seedpath-install-"));
const bin = (name) => join(repositoryRoot, "node_modules/.bin", name);
const env = { ...process.env, DO_NOT_TRACK: "1", DENO_NO_UPDATE_CHECK: "1" };

function run(cwd, program, ...args) {
  try {
    return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** The build is already there. Packing it again through `prepare` would replace it under other tests. */
function pack(name, ...args) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  run(repositoryRoot, "npm", "pack", "--ignore-scripts", "--pack-destination", folder, ...args);
  return readdirSync(folder).map((file) => join(folder, file));
}

const [tarball] = pack("umbrella");
const workspaceTarballs = pack("workspaces", "--workspaces");
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const umbrella = (name) => (name === "core" ? "seedpath" : `seedpath/${name}`);

describe.each([
  { from: "the tarball", sources: [tarball], specifier: umbrella },
  { from: "a git URL", sources: ["--allow-git=root", `git+${pathToFileURL(repositoryRoot)}`], specifier: umbrella },
  { from: "the workspaces' tarballs", sources: workspaceTarballs, specifier: (name) => `@seedpath/${name}` },
])("installed from $from", ({ sources, specifier }) => {
  const project = mkdtempSync(join(scratch, "project-"));
  const libraries = ["random", "select", "llm", "testing", "rl", "audit", "conformance"].map(specifier);
  const adapters = ["mocha", "bun", "deno"].map((name) => specifier(`testing/${name}`));
  const derive = 'new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t").forRepetition(0).deriveSeed("agent")';

  beforeAll(() => {
    writeFileSync(join(project, "package.json"), "{}");
    run(project, "npm", "install", "--prefer-offline", ...sources);
  });

  test("import and require() give one working copy, without any optional peer", () => {
    writeFileSync(
      join(project, "use.cjs"),
      `const { DefaultSeedGenerator } = require("${specifier("core")}");
      ${JSON.stringify(libraries)}.forEach((name) => require(name));
      import("${specifier("core")}").then((imported) => console.log(${derive}, imported.DefaultSeedGenerator === DefaultSeedGenerator));`,
    );
    expect(run(project, process.execPath, "use.cjs")).toContain("1353160734 true");
  });

  test("the types resolve, and know when a seed is a number", () => {
    const source = `import { DefaultSeedGenerator } from "${specifier("core")}";
      ${[...libraries, ...adapters].map((name, index) => `export * as library${index} from "${name}";`).join("\n")}
      export const seed: number = ${derive};
      // @ts-expect-error
      export const none: number = new DefaultSeedGenerator().deriveSeed("agent");`;
    for (const file of ["use.mts", "use.cts"]) writeFileSync(join(project, file), source);
    const nodeTypes = ["--types", "node", "--typeRoots", join(repositoryRoot, "node_modules/@types")];
    expect(
      run(project, bin("tsc"), "--noEmit", "--strict", "--module", "nodenext", ...nodeTypes, "use.mts", "use.cts"),
    ).toBe("");
  });

  test("the adapters that need no package of their runner load, and agree with testSeeds", () => {
    const testing = specifier("testing");
    const runners = {
      mocha: [bin("mocha")],
      bun: [toolchain("bun"), "test"],
      deno: [toolchain("deno"), "test", "--no-check", "--allow-read", "--allow-env"],
    };
    for (const [name, [program, ...args]] of Object.entries(runners)) {
      const source = `import { testSeeds } from "${testing}";
        import { test } from "${testing}/${name}";
        test("t", ({ seed }) => console.log("agrees", seed === testSeeds({ file: import.meta.url, titles: ["t"] }).seed));`;
      writeFileSync(join(project, `${name}.test.mjs`), source);
      expect(run(project, program, ...args, `./${name}.test.mjs`)).toMatch(/agrees .*true/);
    }
  });

  test("the command derives, and has the vectors to judge itself", () => {
    const seedpath = (args) => run(project, join(project, "node_modules/.bin/seedpath"), ...args.split(" "));
    expect(seedpath("derive --seed 42 --task t --repetition 0 agent")).toBe("1353160734\n");
    expect(JSON.parse(seedpath("conform --require all --json")).verdict).toBe("conformant");
  });
});

test("every link that the package's README leads to is in the package", () => {
  run(scratch, "tar", "-xzf", tarball);
  const reached = reachableFrom(join(scratch, "package/README.md"));
  expect([reached.length > 50, reached.filter((path) => !existsSync(path))]).toEqual([true, []]);
});

test.each([tarball, ...workspaceTarballs])("publint passes %s", (file) => {
  expect(run(scratch, bin("publint"), "run", "--strict", file)).toContain("All good");
});

test("the types of the umbrella are right for every kind of importer", () => {
  expect(run(scratch, bin("attw"), tarball, "--format", "ascii")).toContain("No problems found");
});

test.each(listWorkspaces().filter(({ manifest }) => manifest.exports))(
  "the types of $shortName are right",
  ({ shortName }) => {
    const file = workspaceTarballs.find((path) => path.includes(`seedpath-${shortName}-`));
    // attw exits with a failure, and so `run` throws, on any problem within the profile.
    expect(run(scratch, bin("attw"), file, "--profile", "esm-only", "--format", "ascii")).toContain(
      `@seedpath/${shortName}`,
    );
  },
);
