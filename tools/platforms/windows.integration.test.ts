// The installed package on Node for Windows, under Wine.
import { execFile } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { listProfiles } from "@seedpath/spec";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runCli, scratchFolder } from "../../packages/cli/test/run-cli.js";
import { port } from "../../packages/conformance/test/port.js";
import { serve } from "../../packages/llm/test/fake-server.js";
import { repositoryRoot } from "../toolchains.js";
import { startWine, type Wine } from "./wine.js";

let wine: Wine;
const at = (name) => join(wine.folder, name);
const read = (name) => readFileSync(at(name), "utf8");
// Wine's cmd cannot run the launcher that npm writes, so this starts the file that the launcher would.
const seedpath = (...args) => wine.run(["node", "node_modules\\seedpath\\dist\\esm\\cli\\main.js", ...args]);

/** A script as npm, Gradle and Maven write them: a batch file that starts the real program. */
function batchFile(name, script) {
  copyFileSync(script, at(`${name}.mjs`));
  writeFileSync(at(`${name}.cmd`), `@node "%~dp0${name}.mjs" %*\r\n`);
}

beforeAll(async () => {
  wine = await startWine();
  const npm = (cwd, ...args) => promisify(execFile)("npm", args, { cwd });
  // The build is already there. Packing it again through `prepare` would replace it under other tests.
  const { stdout } = await npm(repositoryRoot, "pack", "--ignore-scripts", "--pack-destination", wine.folder);
  writeFileSync(at("package.json"), "{}");
  await npm(wine.folder, "install", "--prefer-offline", "--no-audit", "--no-bin-links", `./${stdout.trim()}`);
  batchFile("port", port()[1]);
  batchFile("agent", join(import.meta.dirname, "fixtures/agent.mjs"));
});

afterAll(() => wine?.stop());

test("this is Windows", async () => {
  expect((await wine.run(["node", "-p", "process.platform + process.cwd()"])).stdout).toBe("win32C:\\my d\u00e9mo\n");
});

test("every profile's vectors pass", async () => {
  const { stdout, stderr } = await seedpath("conform", "--require", "all", "--json", "--junit", "reports\\junit.xml");
  const { verdict, problems, failures, profiles } = JSON.parse(stdout);
  expect([verdict, problems, failures, stderr]).toEqual(["conformant", [], [], ""]);
  expect(profiles).toHaveLength(listProfiles().length);
  expect(read("reports/junit.xml")).toContain('failures="0"');
});

test("plan replaces its file with the bytes that Linux writes", async () => {
  writeFileSync(at("t\u00e2ches.csv"), "id\r\na\r\n\u00e9\\b\r\n");
  writeFileSync(at("seeds.jsonl"), "old");
  const args = ["plan", "t\u00e2ches.csv", "--seed", "42", "--repetitions", "2", "--path", "agents/solver"];
  expect(await seedpath(...args, "--out", ".\\seeds.jsonl")).toMatchObject({ status: 0 });
  expect(read("seeds.jsonl")).toBe((await runCli(args, { cwd: wine.folder })).stdout);
  expect(readdirSync(wine.folder).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});

test.for([
  ["TASKS.TXT", "would replace the task file"],
  ["new\\", "it is a folder"],
])("plan refuses --out %s", async ([out, message]) => {
  writeFileSync(at("tasks.txt"), "a\n");
  const { status, stderr } = await seedpath("plan", "tasks.txt", "--seed", "1", "--path", "p", "--out", out);
  expect([status, stderr, read("tasks.txt")]).toEqual([2, expect.stringContaining(message), "a\n"]);
});

test("plan --out NUL makes no file", async () => {
  writeFileSync(at("tasks.txt"), "a\n");
  expect(await seedpath("plan", "tasks.txt", "--seed", "1", "--path", "p", "--out", "nul")).toMatchObject({
    status: 0,
  });
  expect(existsSync(at("nul"))).toBe(false);
});

test("run starts a batch file, and its recordings replay on Windows and on Linux", async () => {
  const { url, requests } = await serve();
  const flags = (mode, log) => [
    ...["run", "--seed", "42", "--provider", "openai-chat", "--base-url", `${url}/v1`],
    ...["--recordings", "stored/replies", "--mode", mode, "--log", log, "--"],
  ];
  const args = ["a b", "x&y", "(z)|"];
  const recorded = await seedpath(...flags("record", "first.jsonl"), "agent.cmd", ...args);
  expect(recorded).toMatchObject({ status: 7, stderr: "seedpath: 3 calls: 3 seeded.\n" });
  expect(JSON.parse(recorded.stdout).args).toEqual(args);
  // Refreshing renames a file over each recording, where recording links one.
  const refreshed = await seedpath(...flags("refresh", "second.jsonl"), "agent", ...args);
  expect(refreshed.stdout).not.toBe(recorded.stdout);
  expect(readdirSync(at("stored/replies"))).toEqual(Array(3).fill(expect.stringMatching(/^[0-9a-f]{32}\.json$/)));
  const replayed = await seedpath(...flags("replay", "third.jsonl"), "node", "agent.mjs", ...args);
  const onLinux = await runCli([...flags("replay", "linux.jsonl"), process.execPath, "agent.mjs", ...args], {
    cwd: wine.folder,
  });
  expect([replayed.stdout, onLinux.stdout, requests.length]).toEqual([refreshed.stdout, refreshed.stdout, 6]);
  expect(read("third.jsonl").split("\n").sort()).toEqual(read("linux.jsonl").split("\n").sort());
  expect(await seedpath("verify", "first.jsonl")).toMatchObject({ status: 0 });
});

test("three processes share one folder of recordings", async () => {
  const { url, requests } = await serve();
  const tasks = 100;
  copyFileSync(join(import.meta.dirname, "fixtures/worker.mjs"), at("worker.mjs"));
  const outcomes = await Promise.all([1, 2, 3].map(() => wine.run(["node", "worker.mjs", url, String(tasks)])));
  expect(outcomes).toEqual(Array(3).fill({ status: 0, stdout: outcomes[0].stdout, stderr: "" }));
  expect([requests.length, readdirSync(at("shared")).length]).toEqual([tasks, tasks]);
});

test("conform judges a batch file", async () => {
  const { status, stdout } = await seedpath("conform", "--", "port.cmd", "crlf");
  expect([status, stdout]).toEqual([0, expect.stringContaining("CONFORMANT: port")]);
});

test.for([
  ["crashes", "exited with status 3"],
  ["hangs", "gave no reply within"],
])("conform restarts a batch file that %s", async ([mode, problem]) => {
  const { stdout } = await seedpath("conform", "--json", "--timeout", "5", "--", ".\\port", mode);
  const { verdict, problems, profiles } = JSON.parse(stdout);
  expect([verdict, problems]).toEqual(["broken", [expect.stringContaining(problem)]]);
  expect(Object.values(profiles[0].cases)).not.toContain("not-run");
});

test("a program that does not exist fails the run, and is named", async () => {
  expect(await seedpath("conform", "--", "absent")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/absent[\s\S]*BROKEN/),
  });
});

test("conform passes a generator's module that keeps a file open in its scratch folder", async () => {
  const example = readFileSync(join(repositoryRoot, "examples/md5-generator.js"), "utf8");
  const opening = 'process.getBuiltinModule("fs").openSync(process.env.SEEDPATH_SCRATCH + "/store", "a");';
  writeFileSync(at("generator.mjs"), `${example}\n${opening}`);
  const { status, stdout } = await seedpath("conform", "--generator", "C:\\my d\u00e9mo\\generator.mjs");
  expect([status, stdout]).toEqual([0, expect.stringContaining("ok   another-process")]);
});

test("vectors export writes the files that it writes on Linux", async () => {
  const args = ["vectors", "export", "--profiles", "classic"];
  expect(await seedpath(...args, "test\\suite")).toMatchObject({ status: 0 });
  const listing = (folder) => readdirSync(folder, { recursive: true }).sort();
  const onLinux = scratchFolder();
  await runCli([...args, onLinux]);
  expect(listing(at("test/suite"))).toEqual(listing(onLinux));
  // An export refuses a folder in which any file has other bytes.
  expect(await runCli([...args, at("test/suite")])).toMatchObject({ status: 0 });
});
