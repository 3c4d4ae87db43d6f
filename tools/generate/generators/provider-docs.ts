// The tables of docs/providers.md. The prose above the marker is written by hand.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Provider, ProviderTable } from "@seedpath/spec/types/providers";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

const PAGE = "docs/providers.md";
const MARKER = "<!-- The rest is generated from spec/providers.json by `npm run generate`. -->";
const EVIDENCE = { server: "real server", client: "real SDK", specification: "specification" };

const read = (path: string): string => readFileSync(join(repositoryRoot, path), "utf8");
const code = (text: string | null): string => (text === null ? "" : `\`${text}\``);

function range({ wire_field, min, max, reserved }: Provider): string {
  if (wire_field === null) return "";
  const bounds = min === null && max === null ? "unknown" : `${min ?? "unknown"} to ${max ?? "unknown"}`;
  return reserved.length > 0 ? `${bounds}, never ${reserved.join(" or ")}` : bounds;
}

function table(rows: Provider[], columns: Record<string, (row: Provider) => string>): string {
  const all = { Id: ({ id }: Provider) => code(id), ...columns };
  const cells = [Object.keys(all), ...rows.map((row) => Object.values(all).map((cell) => cell(row)))];
  const widths = Object.keys(all).map((_, index) => Math.max(...cells.map((line) => line[index]?.length ?? 0)));
  const padded = cells.map((line) => line.map((cell, index) => cell.padEnd(widths[index] ?? 0)));
  const rule = widths.map((width) => "-".repeat(width));
  return padded
    .toSpliced(1, 0, rule)
    .map((line) => `| ${line.join(" | ")} |`)
    .join("\n");
}

export default function providerDocs(): GeneratedFiles {
  const { providers }: ProviderTable = JSON.parse(read("spec/providers.json"));
  const seeds = table(providers, {
    Support: ({ support }) => support,
    "Wire field": ({ wire_field }) => code(wire_field),
    "SDK field": ({ sdk, sdk_field }) => (sdk && sdk_field ? `${code(sdk_field)} in ${code(sdk)}` : ""),
    Range: range,
    Fingerprint: ({ fingerprint_field }) => code(fingerprint_field),
    Evidence: ({ evidence }) => EVIDENCE[evidence],
  });
  const notes = table(providers, {
    Endpoint: ({ name }) => name,
    Paths: ({ paths }) => paths.map(code).join(", "),
    "Also serves": ({ also_serves = [] }) => also_serves.map(code).join(", "),
    Note: ({ note }) => note,
    Source: ({ source }) => source,
    Checked: ({ checked }) => checked,
  });
  const [prose] = read(PAGE).split(MARKER);
  return { [PAGE]: `${prose}${MARKER}\n\n## Seeds\n\n${seeds}\n\n## Notes and sources\n\n${notes}\n` };
}
