// What `run` tells its user on standard error, during the run and after it.
import { counted } from "@seedpath/audit/internal";
import type { SeededCall, SeedWarning } from "@seedpath/llm";
import { printWarning } from "../terminal.js";

const MOST_OF_A_KIND = 5;

/** The library's messages name its options, which are flags here. */
const FLAGS: [option: string, flag: string][] = [
  ['Pass { onOwnSeed: "replace" }', "Pass --replace-seeds"],
  ['{ calls: "all" }', "--calls all"],
  ['or pass { onUnsupported: "warn" } or "omit"', "or pass --on-unsupported warn"],
  ["replay it from recordings", "pass --recordings FOLDER"],
  ["Add its path with defineProvider(provider, { paths })", "Choose a --provider that has this path"],
];

export const withFlags = (message: string): string =>
  FLAGS.reduce((text, [option, flag]) => text.replace(option, flag), message);

export class Summary {
  readonly #counts = { sent: 0, kept: 0, omitted: 0, unseeded: 0, replayed: 0, failed: 0 };
  readonly #shown = new Map<string, Set<string>>();
  #unshown = 0;
  ownErrors = 0;
  calls = 0;

  addCall({ ok, replayed, status }: SeededCall): void {
    this.calls++;
    this.#counts[ok ? (replayed ? "replayed" : status) : "failed"]++;
  }

  addWarning({ code, message }: SeedWarning): void {
    this.#show(code, message);
  }

  addFailure(message: string): void {
    this.ownErrors++;
    this.#show("failure", message);
  }

  toString(): string {
    const { sent, kept, omitted, replayed, failed } = this.#counts;
    const kinds: [number, string][] = [
      [sent, "seeded"],
      [kept, "sent with the program's own seed"],
      [omitted, "sent without a seed"],
      [replayed, "replayed"],
      [failed, "failed"],
    ];
    const parts = kinds
      .filter(([count]) => count > 0)
      .map(([count, kind]) => `${count.toLocaleString("en-US")} ${kind}`);
    const sentences = [
      `${counted(this.calls, "call")}${parts.length > 0 ? `: ${parts.join(", ")}` : ""}.`,
      this.ownErrors > 0 && `The proxy answered ${counted(this.ownErrors, "request")} with an error of its own.`,
      this.#shown.has("passed-through") && "Other requests went to the server without a seed, as the warnings say.",
      this.#unshown > 0 && `${counted(this.#unshown, "warning")} not shown.`,
    ];
    return sentences.filter(Boolean).join(" ");
  }

  /**
   * A run makes thousands of similar calls, so only a few warnings of each kind are shown. More would bury the
   * command's own messages.
   */
  #show(kind: string, message: string): void {
    const shown = this.#shown.get(kind) ?? new Set();
    this.#shown.set(kind, shown);
    if (shown.has(message)) return;
    if (shown.size >= MOST_OF_A_KIND) this.#unshown++;
    else {
      shown.add(message);
      printWarning(`seedpath: ${withFlags(message)}`);
    }
  }
}
