// Marks every present case as released. It refuses to cover up a change to one that already is.
import { writeFileSync } from "node:fs";
import { changedFiles, digestOf, freezableCases, readReleased, releasedPath } from "./released.js";

const files = freezableCases();
const changed = changedFiles(readReleased(), files);
if (changed.length > 0) throw new Error(`Released cases have changed in ${changed.join(", ")}`);

const released = [...files].map(([file, cases]) => [file, { cases: cases.length, sha256: digestOf(cases) }]);
writeFileSync(releasedPath, `${JSON.stringify(Object.fromEntries(released), null, 2)}\n`);
