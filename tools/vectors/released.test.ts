import { expect, test } from "vitest";
import { changedFiles, freezableCases, readReleased } from "./released.js";

const [released, files] = [readReleased(), freezableCases()];

test("no released case has changed, moved or gone", () => {
  expect(changedFiles(released, files)).toEqual([]);
});

test("an edit is noticed, and an appended case is not", () => {
  const [first, ...rest] = files.get("classic/basics");
  const withBasics = (cases) => changedFiles(released, new Map([...files, ["classic/basics", cases]]));
  expect(withBasics([{ ...first, expected: { value: "1" } }, ...rest])).toEqual(["classic/basics"]);
  expect(withBasics(rest)).toEqual(["classic/basics"]);
  expect(withBasics([first, ...rest, { ...first, id: "classic/basics/new" }])).toEqual([]);
});
