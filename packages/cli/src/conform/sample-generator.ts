// The second process of `conform --generator`. Its arguments are the module, a folder to work in and a file to write.
import { writeFileSync } from "node:fs";
import { sampleBackwards } from "@seedpath/conformance/internal";
import { loadGeneratorFactory } from "../generator-module.js";

const [module, folder, resultFile] = process.argv.slice(2) as [string, string, string];
// The working directory is changed only now, so that relative paths in Node's own options still worked at start-up.
process.chdir(folder);
const result = await loadGeneratorFactory(module).then(sampleBackwards, (error: Error) => error.message);
writeFileSync(resultFile, JSON.stringify(result));
process.exit();
