import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { listProfiles, loadCases } from "@seedpath/spec";
import { UNREPRESENTABLE_IN_JAVASCRIPT } from "@seedpath/spec/answer";
import { describe, expect, test } from "vitest";
import { repositoryRoot } from "../../../tools/toolchains.js";
import { doubtsAbout, unrepresentableIn } from "../src/vectors/input-checks.js";
import { runCli, scratchFolder } from "./run-cli.js";

const read = (...path) => readFileSync(join(...path), "utf8");
const contentOf = (folder) => readdirSync(folder, { recursive: true }).sort();

describe("export", () => {
  const exportTo = (folder, ...flags) => runCli(["vectors", "export", folder, ...flags]);

  test("copies the chosen cases with their hashes, the rules, the tables and the version", async () => {
    const folder = join(scratchFolder(), "new/suite");
    expect(await exportTo(folder, "--profiles", "wide,numpy")).toMatchObject({ status: 0, stderr: "" });
    const vectors = join(folder, "conformance-vectors/v1");
    expect(readdirSync(vectors).sort()).toEqual(["manifest.json", "numpy", "wide"]);
    const listed = Object.entries(JSON.parse(read(vectors, "manifest.json")).files);
    for (const [path, { sha256 }] of listed) {
      expect(createHash("sha256").update(read(vectors, path)).digest("hex")).toBe(sha256);
    }
    expect(listed.flatMap(([path]) => JSON.parse(read(vectors, path)).cases)).toEqual(
      ["numpy", "wide"].flatMap(loadCases),
    );
    expect(JSON.parse(read(vectors, "../version.json"))).toEqual({
      seedpath: JSON.parse(read(repositoryRoot, "package.json")).version,
      vectors: 1,
      profiles: ["numpy", "wide"],
    });
    expect(read(folder, "spec/tables/ziggurat.json")).toBe(read(repositoryRoot, "spec/tables/ziggurat.json"));
  });

  test("takes every profile by default, and all of the spec that a page links to", async () => {
    const folder = scratchFolder();
    await exportTo(folder);
    expect(readdirSync(join(folder, "conformance-vectors/v1")).sort()).toEqual(
      [...listProfiles(), "manifest.json"].sort(),
    );
    const targets = contentOf(folder)
      .filter((path) => path.endsWith(".md"))
      .flatMap((page) =>
        [...read(folder, page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) => join(page, "..", link)),
      );
    expect(targets).toContain(join("spec/providers.json"));
    expect(targets.filter((path) => /^(spec|conformance)/.test(path) && !existsSync(join(folder, path)))).toEqual([]);
  });

  test("can be repeated, restores what is missing, and leaves the user's files alone", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "README.md"), "mine");
    await exportTo(folder, "--profiles", "classic,wide");
    const before = contentOf(folder);
    rmSync(join(folder, "spec/rules"), { recursive: true });
    expect((await exportTo(folder, "--profiles", "wide", "--profiles", "classic")).status).toBe(0);
    expect([contentOf(folder), read(folder, "README.md")]).toEqual([before, "mine"]);
  });

  test.for(["spec/README.md", "conformance-vectors/version.json", "spec/README.md/mine", "conformance-vectors"])(
    "writes nothing when the user's %s is in the way",
    async (name) => {
      const folder = scratchFolder();
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), "mine");
      const before = contentOf(folder);
      expect(await exportTo(folder)).toEqual({
        status: 2,
        stdout: "",
        stderr: expect.stringContaining("Nothing was written"),
      });
      expect([contentOf(folder), read(folder, name)]).toEqual([before, "mine"]);
    },
  );

  test("does not mix two exports", async () => {
    const folder = scratchFolder();
    await exportTo(folder, "--profiles", "classic");
    const { status, stderr } = await exportTo(folder, "--profiles", "wide");
    expect([status, existsSync(join(folder, "conformance-vectors/v1/wide"))]).toEqual([2, false]);
    expect(stderr).toContain("manifest.json and 1 other file");
  });

  test.for([
    [[""], "name is empty"],
    [["suite", "--profiles", "clasic"], 'no profile "clasic"'],
  ])("refuses %j", async ([args, message]) => {
    const cwd = scratchFolder();
    const { status, stderr } = await runCli(["vectors", "export", ...args], { cwd });
    expect([status, stderr, contentOf(cwd)]).toEqual([2, expect.stringContaining(message), []]);
  });
});

describe("ask", () => {
  const input = { global_seed: "42", task: "t", repetition: "0", path: "agent" };
  const request = (changes = {}, more = {}) =>
    JSON.stringify({ profile: "classic", op: "derive", input: { ...input, ...changes }, ...more });
  const ask = (text) => runCli(["vectors", "ask"], { input: text });

  test("answers an argument, or standard input under its id", async () => {
    expect(await runCli(["vectors", "ask", request()])).toEqual({
      status: 0,
      stdout: '{"id":1,"value":"1353160734"}\n',
      stderr: "",
    });
    expect((await ask(`\ufeff${request({}, { id: 7 })}\r\n`)).stdout).toBe('{"id":7,"value":"1353160734"}\n');
  });

  test("a refusal is an answer", async () => {
    expect(await ask(request({ repetition: "-1" }))).toMatchObject({
      status: 0,
      stdout: '{"id":1,"error":"invalid-repetition"}\n',
    });
  });

  test("42.0 is not answered as if it were 42", async () => {
    const { status, stdout } = await ask(request({ global_seed: { float: "4045000000000000" } }));
    expect([status, JSON.parse(stdout).fault]).toEqual([2, expect.stringContaining("whole-float")]);
  });

  test("a misspelt member and a number in place of a text are pointed out", async () => {
    const { status, stderr } = await ask(request({ global_seed: 42, repetition: undefined, repitition: "0" }));
    expect(status).toBe(2);
    for (const doubt of ['"global_seed" is a number', '"repetition" is missing', '"repitition". Is it misspelt?']) {
      expect(stderr).toContain(doubt);
    }
  });

  test("of all the cases, it turns away exactly those that JavaScript cannot represent", () => {
    for (const cases of listProfiles().map(loadCases)) {
      for (const op of new Set(cases.map((vector) => vector.op))) {
        const alike = cases.filter((vector) => vector.op === op);
        const turnedAway = alike.filter((vector) => unrepresentableIn(vector.input, alike));
        expect(turnedAway).toEqual(alike.filter(({ needs }) => UNREPRESENTABLE_IN_JAVASCRIPT.includes(needs)));
        expect(doubtsAbout(alike[0].input, alike)).toEqual([]);
      }
    }
  });

  test.concurrent.for([
    ["two requests", `${request()}\n${request()}`, "not one JSON value"],
    ["an unknown profile", request({}, { profile: "constructor" }), "must be one of"],
    ["an unknown operation", request({}, { op: "toString" }), "only derive"],
    ["no input", request({}, { input: null }), 'an object as "input"'],
    ["a long request", request({ path: "x".repeat(2 ** 20) }), "longer than 1 MiB"],
  ])("refuses %s", async ([, text, message], { expect }) => {
    expect(await ask(text)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});
