// Follows the events of one reply by its protocol's rules. spec/rules/recordings.md states them.
import { isRecord } from "@seedpath/core/internal";
import type { ReplyRules } from "@seedpath/spec/types/protocols";
import { readField } from "../json/fields.js";
import { allValuesAt } from "../json/patterns.js";

export const HOLDS_ERROR = "holds an error";

const isBlank = (value: unknown): boolean => !value || (typeof value === "object" && Object.keys(value).length === 0);

/** Every protocol says `error` in one of these ways. Mistral's conversations and Responses put it at the end of a type. */
function reportsError(event: Record<string, unknown>, { errors }: ReplyRules): boolean {
  const kinds = [event.type, event.event_type, event.object];
  if (kinds.some((kind) => typeof kind === "string" && /(^error|response\.(error|failed))$/.test(kind))) return true;
  return !allValuesAt(event, ["error", ...errors]).every(isBlank);
}

export class Tally {
  readonly #rules: ReplyRules;
  readonly #streamed: boolean;
  readonly #expectedAnswers: number;
  /** The answers that have begun and not yet ended well, and those that have, by their index. */
  readonly #open = new Set<unknown>();
  readonly #finished = new Set<unknown>();
  #blocked = false;
  #sawLastEvent = false;
  #events = 0;
  /** The first thing that went wrong. It completes a sentence that starts with "The reply". */
  failure: string | undefined;

  constructor(rules: ReplyRules, request: unknown, streamed: boolean) {
    this.#rules = rules;
    this.#streamed = streamed;
    this.#expectedAnswers = Number(allValuesAt(request, rules.count)[0]) || 1;
  }

  /** Whether the stream has sent every event that its protocol requires. More may follow, such as a count of tokens. */
  get ended(): boolean {
    if (this.#blocked || this.#rules.last_event !== null) return this.#blocked || this.#sawLastEvent;
    return this.#open.size === 0 && this.#finished.size >= this.#expectedAnswers;
  }

  /** Whether every answer that has begun has its finish reason. */
  get isAnswered(): boolean {
    return this.#open.size === 0 && this.#finished.size > 0;
  }

  get succeeded(): boolean {
    if (this.failure !== undefined || (this.#streamed && !this.ended)) return false;
    // If the protocol has a named last event, that event alone shows that the answer is finished.
    const endsByName = this.#streamed && isRecord(this.#rules.last_event);
    return this.#blocked || endsByName || this.isAnswered;
  }

  fail(failure: string): void {
    this.failure ??= failure;
  }

  addDone(): void {
    this.#sawLastEvent ||= this.#rules.last_event === "[DONE]";
  }

  add(event: Record<string, unknown>): void {
    const { parts, blocked, last_event } = this.#rules;
    if (reportsError(event, this.#rules)) this.fail(HOLDS_ERROR);
    this.#blocked ||= allValuesAt(event, blocked).length > 0;
    if (isRecord(last_event))
      this.#sawLastEvent ||= last_event.values.includes(readField(event, last_event.field) as string);
    const answers = parts === null ? [event] : readField(event, parts);
    if (Array.isArray(answers)) for (const [position, answer] of answers.entries()) this.#addAnswer(answer, position);
    this.#events++;
  }

  #addAnswer(answer: unknown, position: number): void {
    const { index, content, finish, pending, finished } = this.#rules;
    // In a reply that is not streamed, every answer is separate, even if two have the same index.
    const key = this.#streamed ? ((index && readField(answer, index)) ?? position) : `${this.#events} ${position}`;
    if (!this.#streamed && content.length > 0 && allValuesAt(answer, content).length === 0) this.fail("has no content");
    const [reason] = finish.length === 0 ? Object.keys(Object(answer)) : allValuesAt(answer, finish);
    if (reason === undefined || pending.includes(reason as string)) {
      if (!this.#finished.has(key)) this.#open.add(key);
    } else if (finished === null || finished.includes(reason as string)) {
      this.#open.delete(key);
      this.#finished.add(key);
    } else {
      this.fail(`ended with ${JSON.stringify(reason).slice(0, 60)}`);
    }
  }
}
