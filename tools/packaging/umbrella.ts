import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, sep } from "node:path";
import { build, type Plugin } from "esbuild";
import { repositoryRoot } from "../toolchains.js";
import { listWorkspaces, readPackageJson, type Workspace } from "../workspaces.js";

const esmFolder = join(repositoryRoot, "dist/esm");
const cjsFolder = join(repositoryRoot, "dist/cjs");
const resolveFromRoot = createRequire(import.meta.url).resolve;

function filesIn(folder: string, ending: RegExp): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => ending.test(path)).map((path) => join(folder, path));
}

function relativeSpecifier(fromFile: string, toFile: string): string {
  return `./${relative(dirname(fromFile), toFile).replaceAll(sep, "/")}`.replace(/^\.\/\.\.\//, "../");
}

function pointImportsAtCopies(file: string, workspaces: Workspace[]): void {
  const workspaceImport = /(?<=(?:from|import) ?\(?")@seedpath\/([a-z]+)[^"]*/g;
  const text = readFileSync(file, "utf8").replace(workspaceImport, (specifier, shortName: string) => {
    const workspace = workspaces.find((candidate) => candidate.shortName === shortName);
    if (!workspace) throw new Error(`${file} imports ${specifier}, which is no workspace`);
    const withinDist = relative(join(workspace.folder, "dist"), resolveFromRoot(specifier));
    return relativeSpecifier(file, join(esmFolder, shortName, withinDist));
  });
  writeFileSync(file, text);
}

/** Each copy is a package scope of its own, which keeps its `#imports` and their conditions working. */
function writeScope(folder: string, type: "module" | "commonjs", { manifest }: Workspace): void {
  const scope = { type, imports: manifest.imports };
  writeFileSync(join(folder, "package.json"), JSON.stringify(scope).replaceAll("./dist/", "./"));
}

/** One CommonJS file per module. Only @noble/hashes is inlined, because it ships no CommonJS. */
const inlineOnlyNoble: Plugin = {
  name: "inline-only-noble",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind, path, importer }) => {
      const inlined = kind === "entry-point" || path.startsWith("@noble/") || importer.includes("@noble");
      return inlined ? undefined : { path, external: true };
    });
  },
};

const COMMON_JS_BANNER = [
  '"use strict";',
  'const esmUrl = require("node:url").pathToFileURL(__filename).href.replace(/(.*)\\/cjs\\//, "$1/esm/");',
  // Jest's jsdom environment lacks these globals.
  'const { TextDecoder, TextEncoder } = require("node:util");',
].join("\n");

/** Jest's CommonJS mode cannot load ES modules, so the libraries are shipped a second time for it. */
async function addCommonJs(workspace: Workspace): Promise<void> {
  const [source, target] = [join(esmFolder, workspace.shortName), join(cjsFolder, workspace.shortName)];
  await build({
    entryPoints: filesIn(source, /\.js$/),
    outbase: source,
    outdir: target,
    bundle: true,
    format: "cjs",
    platform: "node",
    plugins: [inlineOnlyNoble],
    // Data is shipped once, so a URL relative to a module leads into the ES module tree.
    define: { "import.meta.url": "esmUrl" },
    banner: { js: COMMON_JS_BANNER },
    logLevel: "error",
  });
  for (const file of filesIn(source, /\.d\.ts$/)) cpSync(file, join(target, relative(source, file)));
  writeScope(target, "commonjs", workspace);
}

/** Copies every workspace's output under the root's `dist/`, the only thing that a git URL or the tarball installs. */
export async function assembleUmbrella(): Promise<void> {
  const workspaces = listWorkspaces();
  rmSync(join(repositoryRoot, "dist"), { recursive: true, force: true });
  for (const workspace of workspaces) {
    const copy = join(esmFolder, workspace.shortName);
    cpSync(join(workspace.folder, "dist"), copy, { recursive: true });
    for (const file of filesIn(copy, /\.(js|d\.ts)$/)) pointImportsAtCopies(file, workspaces);
    writeScope(copy, "module", workspace);
    if (workspace.shortName !== "cli") await addCommonJs(workspace);
  }
  // The command reads its version one folder above its code, as it does in its workspace.
  const { version } = readPackageJson(repositoryRoot);
  writeFileSync(join(esmFolder, "package.json"), JSON.stringify({ type: "module", version }));
}
