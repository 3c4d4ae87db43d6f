import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot, toolchain } from "../../../tools/toolchains.js";
import { runCli, scratchFile, scratchFolder } from "../../cli/test/run-cli.js";

const guide = readFileSync(join(repositoryRoot, "docs/porting.md"), "utf8");
const blocks = (language) =>
  [...guide.matchAll(new RegExp(`\`\`\`${language}\\n([^\`]*)`, "g"))].map(([, code]) => code);
const block = (language, text = "") => blocks(language).find((code) => code.includes(text));

function conform(program) {
  const flags = /seedpath (conform .* --) python3 port.py/.exec(block("sh"))[1].split(" ");
  return runCli([...flags.toSpliced(1, 0, "--seed", "1"), toolchain("python"), scratchFile("port.py", program)]);
}

test("the guide's program has under 60 lines and conforms", async () => {
  expect(block("python").split("\n").length).toBeLessThan(60);
  expect(await conform(block("python"))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("CONFORMANT: my-port"),
  });
});

test("without its mask it fails as the guide shows", async () => {
  const { status, stdout } = await conform(block("python").replace(" & 0x7FFFFFFF", ""));
  expect(status).toBe(1);
  expect(stdout.slice(0, block("text").length)).toBe(block("text"));
});

test("the guide's unit test passes without Node, and fails on a wrong port or a missing file", async () => {
  const cwd = scratchFolder();
  const [exporting, testing] = block("sh", "vectors export")
    .split("\n")
    .map((line) => line.split(" "));
  expect(await runCli(exporting.slice(2), { cwd })).toMatchObject({ status: 0 });
  writeFileSync(join(cwd, "test_port.py"), block("python", "unittest"));
  function unitTest(program) {
    writeFileSync(join(cwd, "port.py"), program);
    const env = { PATH: "", PYTHONDONTWRITEBYTECODE: "1" };
    return spawnSync(toolchain("python"), testing.slice(1), { cwd, env, encoding: "utf8", maxBuffer: 2 ** 24 });
  }
  const outcome = (status, text) => ({ status, stderr: expect.stringContaining(text) });
  expect(unitTest(block("python"))).toMatchObject(outcome(0, "Ran 1 test"));
  expect(unitTest(block("python").replace(" & 0x7FFFFFFF", ""))).toMatchObject(outcome(1, "classic/basics/first"));
  rmSync(join(cwd, "seedpath-suite/conformance-vectors/v1/classic/text.json"));
  expect(unitTest(block("python"))).toMatchObject(outcome(1, "text.json"));
});

test("the guide's question gets the reply that it shows", async () => {
  const { stdout } = await runCli(["vectors", "ask", block("sh", "vectors ask").split("'")[1]]);
  expect(guide).toContain(`This prints \`${stdout.trim()}\``);
});
