// What `vectors export` writes. The layout is the repository's, so the links among the rules still lead somewhere.
import { listData, readData } from "@seedpath/spec/data";
import type { VectorManifest } from "@seedpath/spec/types/vector-manifest";

const PAGES_AND_TABLES = ["README.md", "protocol.md", "protocols.json", "providers.json"];
const FOLDERS = ["rules", "schemas", "tables"];

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Texts by path. The spec comes whole whatever the profiles, because rules cite each other across profiles. */
export function suiteFiles(profiles: string[], version: string): Map<string, string> {
  const files = new Map<string, string>();
  // Git for Windows would otherwise change the line ends, and with them the hashes.
  for (const folder of ["spec", "conformance-vectors"]) files.set(`${folder}/.gitattributes`, "* -text\n");
  const inFolders = FOLDERS.flatMap((folder) => listData(folder).map((name) => `${folder}/${name}`));
  for (const path of ["LICENSE", "NOTICE.md", ...PAGES_AND_TABLES, ...inFolders])
    files.set(`spec/${path}`, readData(path));

  const manifest: VectorManifest = JSON.parse(readData("vectors/manifest.json"));
  const chosen = Object.entries(manifest.files).filter(([path]) =>
    profiles.some((name) => path.startsWith(`${name}/`)),
  );
  const vectors = `conformance-vectors/v${manifest.version}`;
  for (const [path] of chosen) files.set(`${vectors}/${path}`, readData(`vectors/${path}`));
  // The index files are written last, so that an export that was killed lacks them and cannot be mistaken for a smaller
  // suite.
  files.set(`${vectors}/manifest.json`, asJson({ ...manifest, files: Object.fromEntries(chosen) }));
  files.set("conformance-vectors/version.json", asJson({ seedpath: version, vectors: manifest.version, profiles }));
  return files;
}
