// The Python port's own tests on Python for Windows, under Wine.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { inEnvironment, repositoryRoot } from "../toolchains.js";
import { onDriveZ, startWine, type Wine } from "./wine.js";

const port = join(repositoryRoot, "packages/ports/python");
let wine: Wine;

beforeAll(async () => {
  wine = await startWine();
});

afterAll(() => wine?.stop());

/** Python cannot use the files that Wine inherits as its standard streams, so a batch file opens others. */
async function python(...args) {
  const words = [onDriveZ(inEnvironment("windows-python", "python.exe")), ...args].map((word) => `"${word}"`);
  writeFileSync(join(wine.folder, "launch.cmd"), `@${words.join(" ")} <nul >output.txt 2>&1\r\n`);
  const variables = {
    PYTHONPATH: onDriveZ(join(port, "src")),
    PYTHONPYCACHEPREFIX: "C:\\pycache",
    WINEPATH: onDriveZ(inEnvironment("windows-python", "Library/bin")),
  };
  await wine.run(["cmd", "/c", "launch.cmd"], variables);
  return readFileSync(join(wine.folder, "output.txt"), "latin1");
}

test("this is Python 3.10 on Windows, with NumPy 1", async () => {
  const code = "import sys, numpy; print(sys.platform, sys.version[:4], numpy.__version__[0], numpy.dtype(int))";
  expect(await python("-c", code)).toBe("win32 3.10 1 int32\r\n");
});

test.for([
  // The three profiles of NumPy judge the installed NumPy and none of our code.
  ["the vectors", ["tests/test_vectors.py"], "not numpy"],
  ["generators and files", ["tests/test_generator.py", "tests/test_audit.py", "tests/test_append_only.py"], ""],
  ["environments", ["tests/test_rl_seeds.py", "tests/test_rl_hand_seeded.py"], ""],
  // Wine cannot make a symbolic link.
  [
    "transports and recordings",
    ["integrations/llm/test_transport.py", "integrations/llm/test_recordings.py"],
    "not link",
  ],
])("the tests of %s pass", async ([, files, filter]) => {
  const paths = files.map((file) => onDriveZ(join(port, file)));
  const output = await python("-m", "pytest", "-q", "-p", "no:cacheprovider", "--tb=short", "-k", filter, ...paths);
  expect(output).toMatch(/^\d+ passed(, \d+ deselected)? in /m);
});
