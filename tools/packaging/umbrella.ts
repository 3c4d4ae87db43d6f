import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, sep } from "node:path";
import { build, type Plugin } from "esbuild";
import { repositoryRoot } from "../toolchains.js";
import { listWorkspaces, type Workspace } from "../workspaces.js";

const esmFolder = join(repositoryRoot, "dist/esm");
const cjsFolder = join(repositoryRoot, "dist/cjs");
const CODE = /\.(js|d\.ts)$/;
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

/** The CommonJS tree is a package scope of its own, out of reach of the root's `imports`. It only ever runs in Node. */
function pinImportsToNode(file: string, folder: string, { manifest }: Workspace): void {
  let text = readFileSync(file, "utf8");
  for (const [specifier, target] of Object.entries(manifest.imports ?? {})) {
    const forNode = (typeof target === "string" ? target : (target.node as string)).replace("./dist/", "");
    text = text.replaceAll(`"${specifier}"`, `"${relativeSpecifier(file, join(folder, forNode))}"`);
  }
  writeFileSync(file, text);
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
  for (const file of filesIn(target, CODE)) pinImportsToNode(file, target, workspace);
}

/** Copies every workspace's output under the root's `dist/`, the only thing that a git URL or the tarball installs. */
export async function assembleUmbrella(): Promise<void> {
  const workspaces = listWorkspaces();
  rmSync(join(repositoryRoot, "dist"), { recursive: true, force: true });
  for (const workspace of workspaces) {
    const copy = join(esmFolder, workspace.shortName);
    cpSync(join(workspace.folder, "dist"), copy, { recursive: true });
    for (const file of filesIn(copy, CODE)) pointImportsAtCopies(file, workspaces);
    if (workspace.shortName !== "cli") await addCommonJs(workspace);
  }
  writeFileSync(join(cjsFolder, "package.json"), JSON.stringify({ type: "commonjs" }));
}
