import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot, toolchain } from "../../../tools/toolchains.js";
import { runCli, scratchFile } from "../../cli/test/run-cli.js";

const guide = readFileSync(join(repositoryRoot, "docs/porting.md"), "utf8");
const block = (language) => new RegExp(`\`\`\`${language}\\n([^\`]*)`).exec(guide)[1];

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
