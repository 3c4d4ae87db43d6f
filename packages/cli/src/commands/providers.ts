import { listProviders, type Provider } from "@seedpath/llm";
import type { Command } from "commander";
import { formatTable } from "../table.js";
import { colour, print, printJson } from "../terminal.js";

function range({ wire_field, min, max }: Provider): string {
  if (wire_field === null) return "";
  const short = (bound: number | string | null): string => {
    const size = Math.abs(Number(bound));
    const sign = Number(bound) < 0;
    const bits = Math.round(Math.log2(size));
    return size < 2 ** 30 ? String(bound ?? "?") : sign ? `-2^${bits}` : `2^${bits}-1`;
  };
  return min === null && max === null ? "unknown" : `${short(min)}..${short(max)}`;
}

function providers(flags: { json?: true }): void {
  const rows = listProviders();
  if (flags.json) {
    printJson({ format: 1, providers: rows });
    return;
  }
  const head = ["Id", "Support", "Wire field", "Range", "Reserved"];
  const cells = rows.map((row) => [row.id, row.support, row.wire_field ?? "", range(row), row.reserved.join(", ")]);
  if (!process.stdout.isTTY) {
    print([head, ...cells].map((line) => line.join("\t")).join("\n"));
    return;
  }
  // A terminal has no room for the last column, and an id must stay in one piece to be copied.
  const narrow = rows.map((row) => {
    const usable = [range(row), ...row.reserved.map((seed) => `no ${seed}`)].join("\n");
    const line = [row.id, row.support, row.wire_field?.replaceAll(".", "\n.") ?? "", usable];
    return row.wire_field === null ? line.map(colour.dim) : line;
  });
  print(formatTable(head.slice(0, -1), narrow));
  print(
    "An unknown lower bound counts as 0, and an unknown upper one as 2^31-1.\n--json adds SDK fields, notes, sources and dates.",
  );
}

export function define(command: Command): void {
  command
    .option("--json", "print every column, as JSON")
    .addHelpText("after", "\nExample:\n  seedpath providers --json")
    .action(providers);
}
