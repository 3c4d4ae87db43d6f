import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { listProfiles, loadCases, loadErrorCodes, loadRules } from "@seedpath/spec";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { repositoryRoot } from "../../tools/toolchains.js";
import { listWorkspaces } from "../../tools/workspaces.js";

function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return entries.map((entry) => join(entry.parentPath, entry.name));
}

const read = (path) => readFileSync(path, "utf8");
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const repeated = (items) => items.toSorted().filter((item, at, sorted) => item === sorted[at - 1]);
const without = (items, known) => [...new Set(items)].filter((item) => !known.has(item));

const specFile = (path) => join(repositoryRoot, "spec", path);
const vectorFolder = join(repositoryRoot, "conformance-vectors/v1");
const manifest = JSON.parse(read(join(vectorFolder, "manifest.json")));
const pages = filesIn(specFile("rules")).map(read).join("\n");
const cases = listProfiles().flatMap(loadCases);
const ajv = new Ajv({
  allowUnionTypes: true,
  schemas: Object.fromEntries(
    readdirSync(specFile("schemas")).map((name) => [name, JSON.parse(read(specFile(`schemas/${name}`)))]),
  ),
});

function schemaErrors(name, value) {
  return ajv.validate(`${name}.schema.json`, value) ? [] : ajv.errors;
}

describe("rules", () => {
  const rules = loadRules();
  const pinned = new Set(cases.map(({ rule }) => rule));

  test("every rule has a case", () => expect(without(rules.keys(), pinned)).toEqual([]));

  test("every case has a rule", () => expect(without(pinned, rules)).toEqual([]));

  test("every numbered heading is one rule", () => {
    expect(matches(pages, /^#+ (\S+-\d+)\b/gm)).toEqual([...rules.keys()]);
  });

  test("the index lists every profile and every page", () => {
    const index = read(specFile("README.md"));
    expect(without(listProfiles(), new Set(matches(index, /^\| `([a-z0-9-]+)`/gm)))).toEqual([]);
    expect(without(readdirSync(specFile("rules")), new Set(matches(index, /\(rules\/([^)#]+)/g)))).toEqual([]);
  });
});

describe("vectors", () => {
  test("the manifest fits its schema and lists every file", () => {
    expect(schemaErrors("vector-manifest", manifest)).toEqual([]);
    const listed = [...Object.keys(manifest.files), "manifest.json"].map((path) => join(vectorFolder, path));
    expect(filesIn(vectorFolder).sort()).toEqual(listed.sort());
  });

  test.each(Object.keys(manifest.files))("%s is ASCII, fits the schema and keeps to its profile", (path) => {
    const text = read(join(vectorFolder, path));
    const file = JSON.parse(text);
    expect(/[^\n -~]/.exec(text)?.[0]).toBeUndefined();
    expect(schemaErrors("vectors", file)).toEqual([]);
    const owners = [path, ...file.cases.map(({ id }) => id)].map((name) => name.split("/")[0]);
    expect(new Set(owners)).toEqual(new Set([file.profile]));
  });

  test("ids are unique", () => expect(repeated(cases.map(({ id }) => id))).toEqual([]));

  test("every case fits in a line of the protocol", () => {
    const lines = Object.keys(manifest.files).flatMap((path) => read(join(vectorFolder, path)).split("\n"));
    expect(Math.max(...lines.map((line) => line.length))).toBeLessThan(2 ** 20);
  });
});

describe("error codes", () => {
  const listed = loadErrorCodes();
  const source = listWorkspaces()
    .flatMap(({ folder }) => filesIn(join(folder, "src")))
    .map(read)
    .join("\n");

  test("those in the vectors are listed", () => {
    const codes = matches(JSON.stringify(cases.map(({ expected }) => expected)), /{"error":"([^"]*)"}/g);
    expect(codes.length).toBeGreaterThan(0);
    expect(without(codes, listed)).toEqual([]);
  });

  test("those in the source are listed", () => {
    const codes = matches(source, /(?:new \w+Error|[rR]efus\w*)\(\s*"([a-z0-9-]+)",/g);
    expect(codes.length).toBeGreaterThan(0);
    expect(without(codes, listed)).toEqual([]);
  });

  test("each is used, and listed once", () => {
    expect([...listed].filter((code) => !source.includes(`"${code}"`))).toEqual([]);
    const tables = matches(pages, /^## Error codes\n([^#]*)/gm).join("\n");
    expect(repeated(matches(tables, /^\| `([^`]+)`/gm))).toEqual([]);
  });
});

test("the protocol's examples fit its schemas", () => {
  const messages = matches(read(specFile("protocol.md")), /^({"id":.*)$/gm).map((line) => JSON.parse(line));
  for (const message of messages)
    expect(schemaErrors("op" in message ? "protocol-request" : "protocol-reply", message)).toEqual([]);
  expect(schemaErrors("protocol-handshake", messages[1].value)).toEqual([]);
});
