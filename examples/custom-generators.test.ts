import { join } from "node:path";
import { buildManifest } from "seedpath";
import { checkSeedGenerator } from "seedpath/conformance";
import { expect, test } from "vitest";
import { scratchFolder } from "../packages/cli/test/run-cli.js";
import Md5Generator from "./md5-generator.js";
import { openSeedDatabase, SqliteGenerator } from "./sqlite-generator.js";

test("the MD5 generator keeps the contract, with seeds of its own", () => {
  const factory = (globalSeed) => new Md5Generator({ globalSeed });
  expect(checkSeedGenerator(factory, { scheme: "classic" }).failures.map(({ law }) => law)).toEqual(["scheme-vectors"]);
});

test("the SQLite generator keeps the contract, and its seeds outlive the connection", () => {
  const file = join(scratchFolder(), "seeds.sqlite");
  function manifestFrom(database) {
    const run = new SqliteGenerator({ database, globalSeed: 42 }).forTask("t").forRepetition(0);
    const seeds = [run, run.forRepetition(1)].map((each) => each.deriveSeed("agent"));
    database.close();
    const rows = buildManifest([run])
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(rows.map((row) => row.seeds.agent)).toEqual(seeds);
    return rows[0];
  }
  const database = openSeedDatabase(file);
  database.exec("PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE");
  expect(checkSeedGenerator((globalSeed) => new SqliteGenerator({ database, globalSeed })).failures).toEqual([]);
  const first = manifestFrom(database);
  expect(first).toMatchObject({ scheme: "custom", task_id: "t", seeds: { agent: expect.any(Number) } });
  expect(manifestFrom(openSeedDatabase(file))).toEqual(first);
});
