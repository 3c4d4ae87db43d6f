// The loader reads these beside itself, so that they are there in an installed package too.
import { cpSync, rmSync } from "node:fs";

rmSync("dist/data", { recursive: true, force: true });
cpSync("rules", "dist/data/rules", { recursive: true });
cpSync("schemas", "dist/data/schemas", { recursive: true });
cpSync("tables", "dist/data/tables", { recursive: true });
cpSync("../conformance-vectors/v1", "dist/data/vectors", { recursive: true });
