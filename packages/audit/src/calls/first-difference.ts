// Finds the first call in which two runs of one task and repetition differ, whatever the order of their lines.
import { byCodePoint } from "@seedpath/core/internal";
import { causeOfChange, runKey } from "../cause.js";
import type { ChangedSeed } from "../difference.js";
import { quoted } from "../wording.js";
import { rowOf } from "./check.js";
import { type CallAtLine, stepsOf } from "./read.js";

export interface Divergence {
  reason: NonNullable<ChangedSeed["reason"]>;
  cause: string;
  /** At least one of `before` and `after` is defined. */
  before: CallAtLine | undefined;
  after: CallAtLine | undefined;
}

export interface Comparison {
  equal: number;
  /** Calls that failed in both runs, which leaves no replies to compare. */
  unanswered: number;
  /** The calls of components that the other run lacks. */
  removed: CallAtLine[];
  added: CallAtLine[];
  /**
   * The first call that differs under each name. The difference that is most likely to have caused the others comes
   * first.
   */
  divergences: Divergence[];
}

/**
 * The reasons, with the most likely root cause first. A different seed, or a different reply to the same request,
 * cannot be caused by anything else in the run. A different request can, as when a judge is shown a different answer.
 */
const REASONS = ["seed", "reply", "request"];

export const callOf = ({ before, after }: Divergence): CallAtLine => (before ?? after) as CallAtLine;

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.get(key)?.push(item) === undefined) groups.set(key, [item]);
  }
  return groups;
}

const nameOf = (call: CallAtLine): string => call.path.slice(0, call.path.length - stepsOf(call).length);

const requestKey = ({ path, provider, request_digest }: CallAtLine): string => `${request_digest} ${provider} ${path}`;
const wholeKey = (call: CallAtLine): string =>
  `${call.seed} ${call.sent_seed} ${call.reply_digest} ${requestKey(call)}`;

/**
 * Removes duplicate calls and failures that were retried successfully, and sorts the rest so that the order of the
 * log's lines does not matter.
 */
export function settled(calls: CallAtLine[]): CallAtLine[] {
  const retryKey = (call: CallAtLine): string => `${call.request_digest} ${nameOf(call)}`;
  const answered = new Set(calls.filter(({ ok }) => ok).map(retryKey));
  const kept = calls.filter((call) => call.ok || !answered.has(retryKey(call)));
  const byKey = new Map(kept.map((call) => [wholeKey(call), call]));
  return [...byKey.keys()].sort().map((key) => byKey.get(key) as CallAtLine);
}

function whyAnotherSeed(before: CallAtLine, after: CallAtLine): string {
  if (before.seed === after.seed) return `${before.sent_seed ?? "none"} was sent, and now ${after.sent_seed ?? "none"}`;
  const runOf = (call: CallAtLine) => ({ run: runKey(rowOf(call)), constant: call.constant });
  return `${before.seed ?? "none"} -> ${after.seed ?? "none"} (${causeOfChange(runOf(before), runOf(after))})`;
}

function whyAnotherReply(before: CallAtLine, after: CallAtLine): string {
  if (before.ok !== after.ok) return `the same request failed in the ${before.ok ? "second" : "first"} run only`;
  const moved = (["model", "fingerprint"] as const)
    .filter((field) => before[field] !== after[field])
    .map((field) => `its ${field} went from ${quoted(before[field] ?? "")} to ${quoted(after[field] ?? "")}`);
  const asked = before.sent_seed === null ? "the same request, which carried no seed," : "the same request and seed";
  return [`${asked} got another reply, so the server differs`, ...moved].join("; ");
}

function divergenceOf(before: CallAtLine | undefined, after: CallAtLine | undefined): Divergence {
  const program = "so the program was edited or has randomness of its own";
  if (!before || !after) {
    const cause = `only the ${before ? "first" : "second"} run made this call after equal replies, ${program}, or it was stopped`;
    return { reason: "request", cause, before, after };
  }
  // A call that was never sent, as when it had no recording to replay, says nothing of the seed that it would have had.
  const wereSent = before.status !== "unsent" && after.status !== "unsent";
  if (before.seed !== after.seed || (wereSent && before.sent_seed !== after.sent_seed)) {
    return { reason: "seed", cause: `another seed: ${whyAnotherSeed(before, after)}`, before, after };
  }
  if (requestKey(before) === requestKey(after))
    return { reason: "reply", cause: whyAnotherReply(before, after), before, after };
  return { reason: "request", cause: `another request after equal replies, ${program}`, before, after };
}

/** Pairs the calls that have equal keys, and gives the rest of each side. */
function pairOff(
  [before, after]: [CallAtLine[], CallAtLine[]],
  keyOf: (call: CallAtLine) => string,
  onPair: (before: CallAtLine, after: CallAtLine) => void,
): [CallAtLine[], CallAtLine[]] {
  const waiting = groupBy(after.toReversed(), keyOf);
  const unpaired = before.filter((call) => {
    const other = waiting.get(keyOf(call))?.pop();
    if (other) onPair(call, other);
    return !other;
  });
  return [unpaired, [...waiting.values()].flat().reverse()];
}

/**
 * Splits the calls that only one run made. The first list has the calls that an added or removed component explains:
 * those under a name that the other run lacks and, if there are any, extra calls at a path that both runs have (a judge
 * may have one more agent to grade). The second list has the rest.
 */
function sortOut(unpaired: CallAtLine[], otherRun: CallAtLine[]): [own: CallAtLine[], unexplained: CallAtLine[]] {
  const names = new Set(otherRun.map(nameOf));
  const paths = new Set(otherRun.map(({ path }) => path));
  const hasOwnName = unpaired.some((call) => !names.has(nameOf(call)));
  const isOwn = (call: CallAtLine): boolean => !names.has(nameOf(call)) || (hasOwnName && paths.has(call.path));
  return [unpaired.filter(isOwn), unpaired.filter((call) => !isOwn(call))];
}

const byReason = (a: Divergence, b: Divergence): number => REASONS.indexOf(a.reason) - REASONS.indexOf(b.reason);
const byTurn = (a: Divergence, b: Divergence): number => callOf(a).turn - callOf(b).turn;
const bySample = (a: Divergence, b: Divergence): number => callOf(a).sample - callOf(b).sample;

/** Both lists must have been passed through `settled`. */
export function compareCalls(before: CallAtLine[], after: CallAtLine[]): Comparison {
  const found: Divergence[] = [];
  const diverge = (old?: CallAtLine, current?: CallAtLine): void => void found.push(divergenceOf(old, current));
  const same = { equal: 0, unanswered: 0 };
  let rest = pairOff([before, after], wholeKey, ({ ok }) => same[ok ? "equal" : "unanswered"]++);
  rest = pairOff(rest, requestKey, diverge);
  const [onlyBefore, onlyAfter] = pairOff(rest, ({ path }) => path, diverge);
  const [removed, lacking] = sortOut(onlyBefore, after);
  const [added, surplus] = sortOut(onlyAfter, before);
  for (const call of lacking) diverge(call, undefined);
  for (const call of surplus) diverge(undefined, call);

  const firsts = [...groupBy(found, (divergence) => nameOf(callOf(divergence))).values()].map(
    (ofName) => ofName.sort((a, b) => byTurn(a, b) || byReason(a, b) || bySample(a, b))[0] as Divergence,
  );
  // A call with a constant seed usually comes from a judge, which runs after the other components.
  const byConstant = (a: Divergence, b: Divergence): number => Number(callOf(a).constant) - Number(callOf(b).constant);
  return {
    ...same,
    removed,
    added,
    divergences: firsts.sort(
      (a, b) => byReason(a, b) || byConstant(a, b) || byTurn(a, b) || byCodePoint(callOf(a).path, callOf(b).path),
    ),
  };
}
