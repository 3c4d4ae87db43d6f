// The table of profiles in spec/README.md is the one place that says what each profile builds on.
import { readData } from "./data.js";

/** A name in backticks and nothing more. An item such as "the engine of `mt19937`" needs only a part of a profile. */
const wholeProfile = (item: string): string[] => /^`([a-z0-9-]+)`$/.exec(item.trim())?.slice(1) ?? [];

function readTable(): Map<string, string[]> {
  const section = readData("README.md")
    .split(/^## /m)
    .find((text) => text.startsWith("Profiles\n"));
  const [table = ""] = /(^\|.*\n)+/m.exec(section ?? "") ?? [];
  const [header = [], ...rows] = table.split("\n").map((line) => line.split("|").map((cell) => cell.trim()));
  const column = header.indexOf("Builds on");
  if (column < 0) throw new Error('The table of profiles has no column "Builds on"');
  const direct = new Map<string, string[]>();
  for (const cells of rows) {
    const [profile] = wholeProfile(cells[1] ?? "");
    if (profile) direct.set(profile, (cells[column] ?? "").split(",").flatMap(wholeProfile));
  }
  return direct;
}

/** The profiles that this one builds on, directly or through others, the nearest first. */
export function buildsOn(profile: string): string[] {
  const direct = readTable();
  const found = new Set([profile]);
  // A loop over a set also visits what is added meanwhile.
  for (const name of found) {
    const next = direct.get(name);
    if (!next) throw new Error(`The table of profiles has no row for ${name}`);
    for (const foundation of next) found.add(foundation);
  }
  return [...found].slice(1);
}
