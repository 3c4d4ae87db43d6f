// The extra checks that `verify` makes on a call log: each seed must have taken effect, and no reply may be a copy of
// another.
import { countUsable, fitSeed } from "@seedpath/llm/internal";
import { describePlace, type Place } from "../place.js";
import type { SeedRow } from "../rows.js";
import { counted } from "../wording.js";
import type { CallAtLine } from "./read.js";

/** A call that makes its run impossible to repeat, or whose reply is a copy instead of an independent sample. */
export interface CallFault extends Place {
  /**
   * `unseeded`: no seed was derived. `not-sent`: the derived seed was neither sent nor backed by a recording. `copy`: the
   * same request was already answered under the same seed.
   */
  kind: "unseeded" | "not-sent" | "copy";
  line: number;
  /** A readable explanation. */
  cause: string;
}

/** How many calls of each kind a log has. A retry is a call of its own. */
export interface CallCounts {
  total: number;
  /** `answered`, `replayed` and `failed` add up to the total. */
  answered: number;
  replayed: number;
  failed: number;
  /** `unseeded`, `not_sent` and `copies` count the faults of each kind. */
  unseeded: number;
  not_sent: number;
  copies: number;
}

const placeOf = ({ task_id, rep_index, constant, path }: CallAtLine): Place => ({
  task_id: task_id ?? "",
  rep_index: constant ? null : rep_index,
  path,
});

export function rowOf(call: CallAtLine): SeedRow {
  const { line, scheme, global_seed, task_id, rep_index, path, seed, constant } = call;
  const seeds = seed === null ? [] : [{ path, seed, constant }];
  const globalSeed = global_seed === null ? null : String(global_seed);
  return { line, scheme, global_seed: globalSeed, task_id: task_id ?? "", rep_index, seeds, generator: undefined };
}

/** Why the derived seed had no effect on a call, if it had none. */
function whyNotSent({ seed, range, sent_seed, status, recording, provider }: CallAtLine): string | undefined {
  const fitted = range && countUsable(range) > 0 ? fitSeed(seed as number, range) : seed;
  if (sent_seed === fitted && (status === "sent" || status === "kept")) return undefined;
  if (status === "sent") return `${sent_seed ?? "no seed"} was sent in place of ${fitted}`;
  if (recording !== null && status !== "unsent") return undefined;
  if (status === "kept") return `the request's own seed ${sent_seed} was sent in place of ${fitted}`;
  if (status === "unsent") return "the call was refused, or had no recording to replay";
  return `no seed was sent to ${provider}, and the reply was not recorded`;
}

const faultOf = (kind: CallFault["kind"], call: CallAtLine, cause: string): CallFault => ({
  kind,
  line: call.line,
  ...placeOf(call),
  cause,
});

/** How often something happened, and where it first happened. */
interface Tally {
  count: number;
  first?: string;
}

function note(tally: Tally, call: CallAtLine): void {
  tally.count++;
  tally.first ??= `line ${call.line} (${describePlace(placeOf(call))})`;
}

/** The successful calls of one task and repetition. */
interface RowOfCalls {
  /** The calls' seeds, in the form of a manifest's row. */
  row: SeedRow;
  /** For each seed, the digest of the first request that used it. */
  requests: Map<string, string>;
  asked: Set<string>;
}

export class CallCheck {
  readonly counts: CallCounts = { total: 0, answered: 0, replayed: 0, failed: 0, unseeded: 0, not_sent: 0, copies: 0 };
  readonly #rows = new Map<string, RowOfCalls>();
  /** Where each request was first answered under each seed. */
  readonly #answered = new Map<string, { line: number; place: string }>();
  /** The first reply to each request. */
  readonly #replies = new Map<string, string | null>();
  readonly #failed: CallAtLine[] = [];
  readonly #sharing: Tally = { count: 0 };
  readonly #kept: Tally = { count: 0 };
  #askedAgain = 0;
  #answeredOtherwise = 0;

  add(call: CallAtLine): CallFault[] {
    this.counts.total++;
    this.counts[call.ok ? (call.replayed ? "replayed" : "answered") : "failed"]++;
    if (!call.ok) {
      // Whether a failure matters depends on a retry, which may stand anywhere in the file.
      this.#failed.push(call);
      return [];
    }
    this.#addToRow(call);
    const unsent = this.#checkSent(call);
    if (call.status === "kept" && unsent.length === 0 && call.sent_seed !== call.seed) note(this.#kept, call);
    return [...unsent, ...this.#checkCopy(call)];
  }

  finish(): { rows: SeedRow[]; faults: CallFault[]; warnings: string[] } {
    const lost = this.#failed.filter((call) => !this.#rows.get(rowKey(call))?.asked.has(call.request_digest));
    const unanswered: Tally = { count: 0 };
    for (const call of lost) note(unanswered, call);
    const tallies: [Tally, string][] = [
      [unanswered, "failed without a retry that succeeded"],
      [this.#sharing, "had the seed of a different request with the same name and turn"],
      [this.#kept, "sent the seed that was already in the request, so they can be repeated only from their recordings"],
    ];
    const warnings = tallies
      .filter(([{ count }]) => count > 0)
      .map(([{ count, first }, what]) => `${counted(count, "call")} ${what}, first at ${first}.`);
    if (this.#askedAgain > 0 && this.#answeredOtherwise === 0) {
      const causes = "The temperature may be 0, or a cache may ignore the seed.";
      warnings.push(
        `Each of ${counted(this.#askedAgain, "request")} that came again with a different seed got the same reply. ${causes}`,
      );
    }
    const rows = [...this.#rows.values()].map(({ row }) => row);
    return { rows, faults: lost.flatMap((call) => this.#checkSent(call)), warnings };
  }

  #addToRow(call: CallAtLine): void {
    const single = rowOf(call);
    const key = rowKey(call);
    const entry: RowOfCalls = this.#rows.get(key) ?? {
      row: { ...single, seeds: [] },
      requests: new Map(),
      asked: new Set(),
    };
    this.#rows.set(key, entry);
    entry.asked.add(call.request_digest);
    const slot = `${call.constant} ${call.path}`;
    const earlier = entry.requests.get(slot);
    if (earlier === undefined) {
      entry.requests.set(slot, call.request_digest);
      entry.row.seeds.push(...single.seeds);
    } else if (earlier !== call.request_digest && call.status === "sent" && !call.constant) note(this.#sharing, call);
  }

  #checkSent(call: CallAtLine): CallFault[] {
    const cause = call.seed === null ? "seeding was disabled" : whyNotSent(call);
    if (cause === undefined) return [];
    this.counts[call.seed === null ? "unseeded" : "not_sent"]++;
    return [faultOf(call.seed === null ? "unseeded" : "not-sent", call, cause)];
  }

  /**
   * Two replies are copies when the same request was sent with the same seed. If no seed was sent, they are copies when
   * they came from the same recording.
   */
  #checkCopy(call: CallAtLine): CallFault[] {
    const { constant, sent_seed, recording, provider, request_digest, reply_digest, status, line } = call;
    if (constant || (sent_seed ?? recording) === null) return [];
    const key = `${request_digest} ${sent_seed ?? recording} ${provider}`;
    const earlier = this.#answered.get(key);
    const place = `${rowKey(call)} ${call.path}`;
    if (earlier) {
      this.counts.copies++;
      const how = sent_seed === null ? "recording" : `seed ${sent_seed}`;
      const byChance = status === "sent" ? ", by chance. The wide scheme makes such collisions rarer" : "";
      const hint = earlier.place === place ? ", and the same name. Does the file hold two runs?" : byChance;
      return [faultOf("copy", call, `line ${earlier.line} has the same request and the same ${how}${hint}`)];
    }
    this.#answered.set(key, { line, place });
    if (!this.#replies.has(request_digest)) this.#replies.set(request_digest, reply_digest);
    else {
      this.#askedAgain++;
      if (this.#replies.get(request_digest) !== reply_digest) this.#answeredOtherwise++;
    }
    return [];
  }
}

function rowKey({ scheme, global_seed, rep_index, task_id }: CallAtLine): string {
  return `${scheme} ${global_seed} ${rep_index} ${task_id}`;
}
