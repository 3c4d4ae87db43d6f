import { quoted } from "@seedpath/audit/internal";
import { listProfiles } from "@seedpath/spec";
import { InvalidArgumentError } from "commander";

/** A parser for flags that take profiles, such as `classic,wide` or `all`, and that may be repeated. */
export function profileList(text: string, earlier: string[] = []): string[] {
  const names = text.split(",").flatMap((name) => (name.trim() === "all" ? listProfiles() : name.trim()));
  const unknown = names.find((name) => !listProfiles().includes(name));
  if (unknown === undefined) return [...new Set([...earlier, ...names])];
  throw new InvalidArgumentError(`There is no profile ${quoted(unknown)}. Choose from ${listProfiles().join(", ")}.`);
}
