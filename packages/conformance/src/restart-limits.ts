// Each hang costs a whole timeout and each crash a new start, so a run goes on after only so many of them.
import type { NoReply } from "./line-process.js";

export interface Interruption {
  kind: NoReply["kind"];
  /** How many requests had been answered by then. */
  replies: number;
}

const MOST_HANGS_IN_A_ROW = 3;
const MOST_HANGS = 10;
const MOST_CRASHES = 50;

/** Which limit these interruptions have reached, in words, if any. */
export function limitReached(interruptions: readonly Interruption[]): string | undefined {
  const hangs = interruptions.filter(({ kind }) => kind === "hang");
  const inARow = hangs.filter(({ replies }) => replies === hangs.at(-1)?.replies);
  if (inARow.length >= MOST_HANGS_IN_A_ROW) return `${MOST_HANGS_IN_A_ROW} hangs in a row`;
  if (hangs.length >= MOST_HANGS) return `${MOST_HANGS} hangs`;
  return interruptions.length - hangs.length >= MOST_CRASHES ? `${MOST_CRASHES} crashes` : undefined;
}
