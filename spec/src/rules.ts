import { listData, readData } from "./data.js";

export interface Rule {
  /** Such as `classic-2`. */
  id: string;
  title: string;
  text: string;
}

const pages = (): string[] => listData("rules").map((name) => readData(`rules/${name}`));

const sections = (): string[] => pages().flatMap((page) => page.split(/^(?=#{1,3} )/m));

/** The numbered rules by id. A rule is a section headed `### id: Title`. */
export function loadRules(): Map<string, Rule> {
  const rules = new Map<string, Rule>();
  for (const section of sections()) {
    const [, id, title, text] = /^### ([a-z0-9-]+-\d+): (.+)\n([\s\S]*)/.exec(section) ?? [];
    if (id && title && text) rules.set(id, { id, title, text: text.trim() });
  }
  return rules;
}

/** The codes in the first column of every table headed `## Error codes`. */
export function loadErrorCodes(): Set<string> {
  const tables = sections().filter((section) => section.startsWith("## Error codes"));
  return new Set(tables.flatMap((table) => table.match(/(?<=^\| `)[a-z0-9-]+(?=`)/gm) ?? []));
}
