import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listProfiles, loadCases } from "@seedpath/spec";
import reportSchema from "@seedpath/spec/schemas/conformance-report.schema.json" with { type: "json" };
import { Ajv } from "ajv";
import { XMLParser } from "fast-xml-parser";
import { describe, expect, test } from "vitest";
import { port } from "../../conformance/test/port.js";
import { describeFailure } from "../src/conform/describe-failure.js";
import { runCli, scratchFile, scratchFolder } from "./run-cli.js";

const conform = (...args) => runCli(["conform", ...args]);
const example = (name) => join(import.meta.dirname, "../../../examples", name);
const readXml = (path) =>
  new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" }).parse(readFileSync(path), true);

test("our own implementation conforms in every profile, and every profile can be fuzzed", async () => {
  const { status, stdout, stderr } = await conform("--require", "all", "--fuzz", "100", "--seed", "1", "--json");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({ verdict: "conformant", fuzz_seed: 1 });
  expect(report.profiles.map(({ fuzzed }) => fuzzed)).toEqual(listProfiles().map(() => 100));
  expect(report.profiles.flatMap(({ lacks }) => lacks)).toEqual([]);
  expect(Object.keys(report.skipped_inputs)).toEqual(["invalid-utf8", "whole-float"]);
  expect(new Ajv().validate(reportSchema, report)).toBe(true);
});

test("a failure shows the input, both answers, the rule and the likely mistake", async () => {
  const { status, stdout } = await conform("--", ...port("trims"));
  const failed = loadCases("classic").find(({ id }) => id === /^FAIL (.*)/.exec(stdout)[1]);
  expect(status).toBe(1);
  expect(stdout).toContain(`"path":${JSON.stringify(failed.input.path)}`);
  expect(stdout).toContain(failed.hunts);
  expect(stdout).toMatch(new RegExp(`expected +{"value":"${failed.expected.value}"}\\n +actual +{"value":"\\d+"}`));
  expect(stdout).toMatch(/input-2: Text is taken as it is\n.*Task and path are/);
  expect(stdout).toMatch(/classic +│ \d+ +│ [1-9]\d* [\s\S]*\nFAILED: port/);
});

test("a failure points past the floats that are within their tolerance", () => {
  const [one, nextAfterOne, two] = ["3ff0000000000000", "3ff0000000000001", "4000000000000000"];
  const text = describeFailure({
    op: "run",
    input: {},
    expected: { value: [[one, one]] },
    actual: { value: [[nextAfterOne, two]] },
    tolerance: [{ result: 0, relative: 1e-15, absolute: 0 }],
  });
  expect(text).toMatch(/differs at +value\[0\]\[1\].*\n +tolerance +.*1e-15/);
});

test("known failures pass the run without making it conformant, however their file was saved", async () => {
  const file = scratchFile("known.txt", `\ufeff# To mend\r\n\r\n ${loadCases("classic")[2].id}  # a fault\r\n`);
  const { status, stdout } = await conform("--known-failures", file, "--", ...port("faults"));
  expect(status).toBe(0);
  expect(stdout).toMatch(/Known failures[\s\S]*PARTIAL/);
  expect(stdout).not.toMatch(/conformant/i);
});

test("a crash fails the run, with the end of standard error, in JUnit too", async () => {
  const junit = join(scratchFolder(), "junit.xml");
  const { status, stdout } = await conform("--junit", junit, "--", ...port("crashes"));
  expect(status).toBe(1);
  expect(stdout).toMatch(/\| port started[\s\S]*exited with status 3\.\nBROKEN/);
  const { testsuites } = readXml(junit);
  const notApplicable = loadCases("classic").filter(({ needs }) => needs);
  expect(testsuites).toMatchObject({ failures: "2", skipped: String(notApplicable.length) });
  expect(testsuites.testsuite[1].testcase.failure.message).toContain("exited with status 3");
});

test("the verdict names the kinds of input that were skipped, and what a claimed profile lacks", async () => {
  const { status, stdout } = await conform("--filter", "classic/", "--", ...port("claims-select"));
  const cases = ["classic", "select"].flatMap(loadCases);
  const verdict = stdout.trimEnd().split("\n").at(-1);
  expect(status).toBe(0);
  for (const kind of ["invalid-utf8", "lone-surrogate", "negative-index", "whole-float", "wrong-type"]) {
    expect(verdict).toContain(`${kind} (${cases.filter(({ needs }) => needs === kind).length} case`);
  }
  expect(verdict).toMatch(/^PARTIAL.* Not claimed, and so not checked: select builds on wide\.$/);
});

test("a port's text stays text in the terminal and in XML", async () => {
  const junit = join(scratchFolder(), "junit.xml");
  const { stdout } = await conform("--junit", junit, "--", ...port("control-characters"));
  expect(stdout + readFileSync(junit, "utf8")).not.toMatch(/[^\n -~\u2500-\u257f]/);
  expect(readXml(junit).testsuites.testsuite[0].testcase[2].failure["#text"]).toContain('</failure>&\\"\\u001b[2J');
});

describe("--generator", () => {
  test.each(["md5-generator.js", "sqlite-generator.js"])("passes %s", async (name) => {
    expect(await conform("--generator", example(name))).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("PASSED"),
    });
  });

  test("fails a generator with other seeds than --scheme asks for", async () => {
    const junit = join(scratchFolder(), "junit.xml");
    const { status, stdout } = await conform(
      "--generator",
      example("md5-generator.js"),
      "--scheme",
      "wide",
      "--json",
      "--junit",
      junit,
    );
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({ ok: false, failures: [{ law: "scheme-vectors" }] });
    expect(readXml(junit).testsuites.failures).toBe("1");
  });

  const plain = JSON.stringify(new URL("../../core/dist/index.js", import.meta.url));
  const saltedWith = (salt) =>
    scratchFile(
      "salted.mjs",
      `import { readFileSync } from "node:fs";
      import { DefaultSeedGenerator } from ${plain};
      const drawn = Math.random();
      const numbers = new Map();
      const numberOf = (path) => numbers.get(path) ?? numbers.set(path, numbers.size).get(path);
      export default class extends DefaultSeedGenerator {
        computeSeed(path, components) {
          return super.computeSeed(path, components.with(-1, JSON.stringify([path, ${salt}])));
        }
      }`,
    );

  test.for([
    "process.cwd()",
    "process.pid",
    "drawn",
    "numberOf(path)",
    "(1234.5).toLocaleString()",
    "new Date(0).getHours()",
    'path === "agents/solver" && readFileSync("package.json").length',
  ])("a second process exposes a seed that depends on %s", async (salt) => {
    const { status, stdout } = await conform("--generator", saltedWith(salt), "--json");
    expect([status, JSON.parse(stdout).failures.map(({ law }) => law)]).toEqual([1, ["another-process"]]);
  });

  test("--one-process leaves that law out, and does not claim it", async () => {
    const { status, stdout } = await conform("--generator", saltedWith("drawn"), "--one-process");
    expect([status, stdout.includes("another-process")]).toEqual([0, false]);
    expect((await conform("--generator", saltedWith("1"))).stdout).toContain("ok   another-process");
  });

  test("ends although the module keeps a handle open", async () => {
    const module = scratchFile("open.mjs", "setTimeout(() => {}, 120_000); export default () => ({});");
    expect(await conform("--generator", module)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("FAIL integer-results"),
    });
  });
});

test.concurrent.each([
  [["--"], "no command after --"],
  [["--require", "clasic"], 'no profile "clasic"'],
  [["--seed", "1"], "--seed needs --fuzz"],
  [["--scheme", "wide"], "--scheme needs --generator"],
  [["--generator", "g.js", "--fuzz", "1"], "cannot be used with"],
  [["--generator", "g.js", "--", "port"], "not both"],
  [["--known-failures", import.meta.filename], "line 1"],
])("refuses %j", async (args, message) => {
  expect(await conform(...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
