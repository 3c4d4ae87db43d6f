// The second process of `conform --generator`. Its arguments are the module, a folder to work in and a file to write.
import { writeFileSync } from "node:fs";
import { sampleBackwards } from "@seedpath/conformance/internal";
import { loadGeneratorFactory } from "../generator-module.js";

const [module, folder, resultFile] = process.argv.slice(2) as [string, string, string];
// It moves only now, so that Node's own options could still name files by relative paths.
process.chdir(folder);
const result = await loadGeneratorFactory(module).then(sampleBackwards, (error: Error) => error.message);
writeFileSync(resultFile, JSON.stringify(result));
process.exit();
