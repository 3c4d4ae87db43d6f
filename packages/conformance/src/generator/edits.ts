// The small edits of a name that must each give another seed. spec/rules/generator-laws.md lists them.
import { readData } from "@seedpath/spec/data";

interface LawTable {
  names: string[];
  lookalikes: string[];
  long_name: { segment: string; times: number };
  insertions: string[];
  affixes: string[];
  numbers: number[];
}

export const readLawTable = (): LawTable => JSON.parse(readData("tables/generator-laws.json"));

const shifted = (character: string, by: number): string => String.fromCodePoint((character.codePointAt(0) ?? 0) + by);

/** Leaves out, doubles and swaps the items of a list, which are characters or segments. */
function rearranged(items: string[], at: number): string[][] {
  const [item = "", next = ""] = items.slice(at, at + 2);
  return [items.toSpliced(at, 1), items.toSpliced(at, 0, item), items.toSpliced(at, 2, next, item)];
}

function editsAt(characters: string[], at: number, insertions: string[]): string[] {
  const character = characters[at] as string;
  const replacements = [
    shifted(character, 1),
    shifted(character, 256),
    character.toUpperCase(),
    character.toLowerCase(),
  ];
  if (insertions.includes(character)) replacements.push(...insertions, "\\");
  return [
    ...rearranged(characters, at),
    ...replacements.map((replacement) => characters.with(at, replacement)),
    ...insertions.map((insertion) => characters.toSpliced(at + 1, 0, insertion)),
  ].map((edited) => edited.join(""));
}

/** A long name is edited only at its start, in its middle and at its end. */
const positionsIn = ({ length }: string[]): number[] =>
  length > 64 ? [0, length >> 1, length - 1] : Array.from({ length }, (_, position) => position);

/** The name, and all its edits. */
export function editsOf(name: string, { insertions, affixes }: LawTable): string[] {
  const characters = [...name];
  const segments = name.split("/");
  return [
    name,
    name.normalize("NFD"),
    ...positionsIn(characters).flatMap((at) => editsAt(characters, at, insertions)),
    ...positionsIn(segments).flatMap((at) => rearranged(segments, at).map((edited) => edited.join("/"))),
    ...[...insertions, ...affixes].flatMap((affix) => [affix + name, name + affix]),
  ];
}

export function namesOf({ names, long_name }: LawTable): string[] {
  return [...names, long_name.segment.repeat(long_name.times)];
}
