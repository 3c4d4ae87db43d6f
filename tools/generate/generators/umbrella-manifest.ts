// A git URL installs only the root package, so it repeats the workspaces' entry points and outside dependencies.
import { join, relative, sep } from "node:path";
import { reachableFrom } from "../../markdown-links.js";
import { repositoryRoot } from "../../toolchains.js";
import { listWorkspaces, readPackageJson, type Workspace } from "../../workspaces.js";
import type { GeneratedFiles } from "../main.js";

const PRIVATE_SUBPATH = /^\.\/(internal(\/.*)?|operations|package\.json)$/;

function inUmbrella(format: "esm" | "cjs", workspace: Workspace, target: string): string {
  return target.replace("./dist/", `./dist/${format}/${workspace.shortName}/`);
}

type EntryPoint = [subpath: string, conditions: Record<"module-sync" | "require" | "default", string>];

function entryPoints(workspace: Workspace): EntryPoint[] {
  if (["spec", "cli"].includes(workspace.shortName)) return [];
  const base = workspace.shortName === "core" ? "." : `./${workspace.shortName}`;
  return Object.entries(workspace.manifest.exports ?? {})
    .filter(([subpath]) => !PRIVATE_SUBPATH.test(subpath))
    .map(([subpath, target]) => {
      const esm = inUmbrella("esm", workspace, String(target));
      // Node's require() takes `module-sync`, so a program never holds two copies. `require` is left for Jest.
      const conditions = { "module-sync": esm, require: inUmbrella("cjs", workspace, String(target)), default: esm };
      return [base + subpath.slice(1), conditions];
    });
}

function privateImports(workspace: Workspace): [string, unknown][] {
  const moved = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? inUmbrella("esm", workspace, value) : value;
  return Object.entries(JSON.parse(JSON.stringify(workspace.manifest.imports ?? {}, moved)));
}

function outsideRanges(workspaces: Workspace[], field: "dependencies" | "peerDependencies"): Record<string, string> {
  const ranges = new Map<string, string>();
  for (const [name, range] of workspaces.flatMap(({ manifest }) => Object.entries(manifest[field] ?? {}))) {
    if (name.startsWith("@seedpath/")) continue;
    if ((ranges.get(name) ?? range) !== range) throw new Error(`The workspaces ask for two ranges of ${name}`);
    ranges.set(name, range);
  }
  return Object.fromEntries([...ranges].sort(([a], [b]) => a.localeCompare(b, "en")));
}

/** Many CommonJS TypeScript projects, those on ts-jest above all, still resolve types without `exports`. */
function legacyResolution(entries: EntryPoint[]): object {
  const typesOf = ([, conditions]: EntryPoint): string[] => [conditions.require.replace(/js$/, "d.ts")];
  const subpaths = entries.filter(([subpath]) => subpath !== ".").map((entry) => [entry[0].slice(2), typesOf(entry)]);
  return { main: "./dist/cjs/core/index.js", typesVersions: { "*": Object.fromEntries(subpaths) } };
}

/** The package holds all that its README links to, so that the manual can be read offline and matches the version. */
function shippedFiles(): string[] {
  const wholeFolders = ["dist", "docs", "examples", "spec/rules", "spec/schemas", "spec/tables"];
  const linked = reachableFrom(join(repositoryRoot, "README.md"))
    .map((file) => relative(repositoryRoot, file).replaceAll(sep, "/"))
    .filter((file) => file !== "README.md" && !wholeFolders.some((folder) => `${file}/`.startsWith(`${folder}/`)));
  // A folder in this list is packed whole, whatever .gitignore says.
  return [...wholeFolders, "!**/__pycache__", ...linked.sort()];
}

export default function umbrellaManifest(): GeneratedFiles {
  const workspaces = listWorkspaces();
  const entries = workspaces.flatMap(entryPoints).sort();
  const peers = Object.keys(outsideRanges(workspaces, "peerDependencies"));
  const manifest = {
    ...readPackageJson(repositoryRoot),
    // Changesets cannot version a root package, and keeps all workspaces at one version.
    version: workspaces[0]?.manifest.version,
    files: shippedFiles(),
    exports: { ...Object.fromEntries(entries), "./package.json": "./package.json" },
    imports: Object.fromEntries(workspaces.flatMap(privateImports)),
    ...legacyResolution(entries),
    dependencies: outsideRanges(workspaces, "dependencies"),
    // npm refuses to install beside an optional peer that is out of range, even for someone who never imports it.
    peerDependencies: Object.fromEntries(peers.map((name) => [name, "*"])),
    peerDependenciesMeta: Object.fromEntries(peers.map((name) => [name, { optional: true }])),
  };
  return { "package.json": JSON.stringify(manifest, null, 2) };
}
