// No profile covers the format of saved streams, so this hands them from TypeScript to Go and back.
import { execFileSync } from "node:child_process";
import { defaultRng, Rng } from "seedpath/random";
import { expect, test } from "vitest";
import { requireCompilers } from "../../../tools/compilers.js";
import { folderOf } from "./port.js";

test("Go goes on from TypeScript's saved streams, and saves what TypeScript would", () => {
  requireCompilers("go");
  const halfUsed = defaultRng(42);
  halfUsed.integers(10);
  const streams = [defaultRng(0), defaultRng([7]), defaultRng(2n ** 200n + 1n), halfUsed, ...halfUsed.spawn(2)];

  const options = { cwd: folderOf("Go"), input: JSON.stringify(streams), encoding: "utf8" } as const;
  const fromGo = execFileSync("go", ["run", "./internal/resume"], options);

  const expected = streams.flatMap((rng) => {
    rng.integers(10);
    return [rng, ...rng.spawn(1)];
  });
  expect(fromGo).toBe(`${JSON.stringify(expected)}\n`);
  expect(JSON.parse(fromGo).map((saved) => Rng.fromJSON(saved).random())).toEqual(expected.map((rng) => rng.random()));
});
