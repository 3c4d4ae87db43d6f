// The title of one row of `each`, for Bun, which does not reveal the titles that it makes. A title is a test's
// identity, so what this writes must never change.
import { SeedingError } from "@seedpath/core";

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

const asJson = (value: unknown): string =>
  typeof value === "string" || isObject(value)
    ? JSON.stringify(value, (_key, member) => (typeof member === "bigint" ? String(member) : member))
    : asText(value);

function asText(value: unknown): string {
  if (typeof value === "function") return value.name;
  return isObject(value) ? asJson(value) : String(value);
}

/** The arguments that each row gives to a body. */
export function rowsOf(table: unknown): unknown[][] {
  if (!Array.isArray(table)) throw new SeedingError("invalid-options", "each takes an array of rows.");
  return table.map((row) => (Array.isArray(row) ? row : [row]));
}

export function rowTitle(template: string, row: unknown[], index: number): string {
  const unused = [...row];
  return template.replace(/%[sdifjop#%]|\$\w+(\.\w+)*/g, (mark) => {
    if (mark === "%%") return "%";
    if (mark === "%#") return String(index);
    if (mark.startsWith("%"))
      return unused.length === 0 ? mark : (/[jop]/.test(mark) ? asJson : asText)(unused.shift());
    const keys = mark.slice(1).split(".");
    if (!isObject(row[0]) || !((keys[0] as string) in row[0])) return mark;
    return asText(keys.reduce<unknown>((value, key) => Object(value)[key], row[0]));
  });
}
