import type { SeedGenerator } from "@seedpath/core";
import { replayCommand } from "./replay.js";

interface Failure {
  globalSeed: string;
  repetition: number;
  /** The test's own generator has no case id. */
  used: [caseId: string | undefined, seeds: SeedGenerator][];
  command: string[];
}

/** A test that loops over a dataset would otherwise bury its own error. */
const MAX_LISTED_SEEDS = 50;

function seedLines(used: Failure["used"]): string[] {
  const lines = used.flatMap(([caseId, { seedLog }]) => {
    const owner = caseId === undefined ? "" : `case ${JSON.stringify(caseId)}: `;
    return Object.entries(seedLog).map(([path, seed]) => `  ${owner}${JSON.stringify(path)} = ${seed}`);
  });
  const distinct = [...new Set(lines)];
  const hidden = distinct.length - MAX_LISTED_SEEDS;
  // The latest are kept, because they are the ones that led to the failure.
  return hidden > 0 ? [`  (${hidden} earlier seeds)`, ...distinct.slice(hidden)] : distinct;
}

export function formatReport({ globalSeed, repetition, used, command }: Failure): string {
  return [
    `seedpath: global seed ${globalSeed}, repetition ${repetition}`,
    ...seedLines(used),
    `Replay: ${replayCommand(globalSeed, repetition, command)}`,
  ].join("\n");
}
