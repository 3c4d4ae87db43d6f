import type { Usage } from "./attempt.js";
import { replayCommand, type Shell } from "./shell.js";

interface Failure extends Usage {
  command: string[];
  shell: Shell;
  controlsMathRandom: boolean;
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

/** Without this note, the replay command would seem to promise the same failure again. */
function noSeedsLines(controlsMathRandom: boolean): string[] {
  const example = controlsMathRandom ? "the clock" : "Math.random() (see the option mathRandom)";
  return [
    "  This test used none of its seeds. The command runs it again, but does not repeat",
    `  randomness from elsewhere, such as ${example}.`,
  ];
}

export function formatReport({ globalSeed, repetition, used, command, shell, controlsMathRandom }: Failure): string {
  const seeds = seedLines(used);
  return [
    `seedpath: global seed ${globalSeed}, repetition ${repetition}`,
    ...(seeds.length > 0 ? seeds : noSeedsLines(controlsMathRandom)),
    `Replay: ${replayCommand(globalSeed, repetition, command, shell)}`,
  ].join("\n");
}
