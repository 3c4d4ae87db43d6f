import { counted, printable } from "@seedpath/audit/internal";
import type { ProbeReport } from "@seedpath/llm";
import { formatTable } from "../table.js";
import { colour } from "../terminal.js";

const NEXT_STEPS: Record<ProbeReport["verdict"], string> = {
  honoured: "Seed each request. Save this result with --pin, and run --check in CI to learn when it changes.",
  unstable:
    "Send one request at a time, or give the server one slot (llama.cpp: -np 1). Or use recordings, which can repeat any run.",
  ignored:
    "Check that --provider is right, because providers read the seed from different fields. If it is, use recordings.",
  rejected: "Do not send seeds to this endpoint. Use one that takes them, or use recordings.",
  constant: "Turn off greedy decoding or the response cache. Until then, repetitions are not independent samples.",
  "backend-changed":
    "Name a dated model or a single upstream, and probe again. Recordings can repeat a run even after the server changes.",
  inconclusive: "Probe again with a higher --max-tokens, or with a model whose replies vary more.",
};

/** A row for each seed, and a letter for each distinct reply. */
function grid({ replies }: ProbeReport): string {
  const seeds = [...new Set(replies.flatMap(({ seed }) => seed ?? [])), null];
  const cell = (seed: number | null, phase: string): string => {
    const own = replies.filter((reply) => reply.seed === seed);
    const letters = own
      .filter((reply) => reply.phase === phase)
      .map(({ text_id }) => {
        const paint = seed === null ? colour.dim : text_id === own[0]?.text_id ? colour.green : colour.red;
        return paint(String.fromCharCode(65 + text_id));
      });
    return letters.join(" ");
  };
  const rows = seeds.map((seed) => [seed ?? "none", cell(seed, "serial"), cell(seed, "concurrent")]);
  return formatTable(["Seed", "One at a time", "Concurrent"], rows);
}

export function formatReport(report: ProbeReport): string {
  const { verdict, reason, served_models, fingerprints } = report;
  const listed = (values: string[]): string => printable(values.join(", ")) || "none given";
  const paint = verdict === "honoured" ? colour.green : colour.yellow;
  return [
    grid(report),
    `Equal letters mean equal replies. ${counted(report.requests, "request")} of up to ${counted(report.max_tokens, "token")}.`,
    `Model: ${listed(served_models)}`,
    `Fingerprint: ${listed(fingerprints)}`,
    "",
    `${colour.bold(paint(verdict))}: ${printable(reason)}`,
    `Next: ${NEXT_STEPS[verdict]}`,
  ].join("\n");
}
