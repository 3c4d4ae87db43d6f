import { listProfiles } from "@seedpath/spec";
import { buildsOn } from "@seedpath/spec/profiles";
import { expect, test } from "vitest";

test("every profile has a row, and builds only on profiles that exist", () => {
  expect(listProfiles()).toEqual(expect.arrayContaining(listProfiles().flatMap(buildsOn)));
});

test.each([
  ["classic", []],
  ["select", ["wide"]],
  ["tests", ["scoping", "numpy", "classic", "wide"]],
  // It needs only the engine of mt19937.
  ["cpython", []],
])("%s builds on %j", (profile, expected) => expect(buildsOn(profile)).toEqual(expected));
