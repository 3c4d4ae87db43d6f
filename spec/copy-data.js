// The loader reads these beside itself, so that they are there in an installed package too.
import { cpSync, rmSync } from "node:fs";

rmSync("dist/data", { recursive: true, force: true });
for (const part of ["README.md", "protocol.md", "protocols.json", "providers.json", "rules", "schemas", "tables"]) {
  cpSync(part, `dist/data/${part}`, { recursive: true });
}
cpSync("../LICENSE", "dist/data/LICENSE");
cpSync("../NOTICE.md", "dist/data/NOTICE.md");
cpSync("../conformance-vectors/v1", "dist/data/vectors", { recursive: true });
