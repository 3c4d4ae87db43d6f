// Finds the fields in which two calls differ, by reading their recordings.
import { statSync } from "node:fs";
import { type Change, changesOf, readStoredCall, type StoredCall, showChanges, sizeOf } from "@seedpath/llm/internal";
import { InputError } from "../input/errors.js";
import type { CallAtLine } from "./read.js";

/** Comparing each edited prompt with every new one takes quadratic time, so it stops after this many comparisons. */
const MAX_COMPARISONS = 100_000;

export function checkFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new InputError(`${folder}: there is no such folder of recordings.`);
}

export class RecordedFields {
  readonly #folders: readonly string[];
  readonly #requests = new Map<CallAtLine, object | undefined>();
  #comparisons = 0;

  constructor(folders: readonly string[]) {
    for (const folder of folders) checkFolder(folder);
    this.#folders = folders;
  }

  ofRequests(before: CallAtLine, after: CallAtLine): string | undefined {
    const changes = this.#requestChanges(before, after);
    return changes && showChanges(changes);
  }

  /**
   * Both runs store their reply to the same request under the same key, so the reply's digest is used to tell which
   * file belongs to which run.
   */
  ofReplies(before: CallAtLine, after: CallAtLine): string | undefined {
    const [old, current] = [before, after].map(
      (call) =>
        this.#find(call)
          .map((stored) => stored.readReply())
          .find(({ digest }) => digest === call.reply_digest)?.said,
    );
    return old && current && showChanges([...changesOf(old, current, "reply")]);
  }

  /** Describes how a request differs from the most similar of the candidates. */
  ofNearest(before: CallAtLine, candidates: CallAtLine[]): string | undefined {
    if (this.#folders.length === 0 || this.#comparisons > MAX_COMPARISONS) return undefined;
    this.#comparisons += candidates.length;
    let nearest: Change[] | undefined;
    for (const candidate of candidates) {
      const changes = this.#requestChanges(before, candidate);
      if (changes && (!nearest || sizeOf(changes) < sizeOf(nearest))) nearest = changes;
    }
    return nearest && showChanges(nearest);
  }

  #find({ recording }: CallAtLine): StoredCall[] {
    return recording === null ? [] : this.#folders.flatMap((folder) => readStoredCall(folder, recording) ?? []);
  }

  /** The seed is left out of the comparison, because it differs between any two tasks. */
  #requestChanges(before: CallAtLine, after: CallAtLine): Change[] | undefined {
    const [old, current] = [before, after].map((call) => {
      if (!this.#requests.has(call)) {
        const request = this.#find(call)[0]?.request;
        this.#requests.set(call, request && { provider: call.provider, ...request });
      }
      return this.#requests.get(call);
    });
    const isSeed = ({ recorded, now }: Change): boolean =>
      recorded === String(before.sent_seed) && now === String(after.sent_seed);
    return old && current && [...changesOf(old, current, "")].filter((change) => !isSeed(change));
  }
}
