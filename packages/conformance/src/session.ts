import type { Answer } from "@seedpath/spec/answer";
import { readData } from "@seedpath/spec/data";
import { holdsBigint, parseExact } from "@seedpath/spec/exact-json";
import type { Handshake } from "@seedpath/spec/types/protocol-handshake";
import type { ProtocolReply } from "@seedpath/spec/types/protocol-reply";
import type { ProtocolRequest } from "@seedpath/spec/types/protocol-request";
import { Ajv } from "ajv";
import { excerpt, LineProcess, ProtocolError } from "./line-process.js";
import { asciiJson } from "./text.js";

export type Request = Omit<ProtocolRequest, "id">;

const schema = (name: string): object => JSON.parse(readData(`schemas/${name}.schema.json`));

/**
 * What a handshake claims, for comparison. The order is ignored, and so is the name, which may contain a process id.
 */
const claimsOf = ({ profiles, cannot_represent = [] }: Handshake): string =>
  JSON.stringify([profiles.toSorted(), cannot_represent.toSorted()]);

/** The runner's side of spec/protocol.md. Every breach is a `ProtocolError`. */
export class Session {
  readonly #ajv = new Ajv({ validateSchema: false, schemas: { "vectors.schema.json": schema("vectors") } });
  readonly #isReply = this.#ajv.compile<ProtocolReply>(schema("protocol-reply"));
  readonly #isHandshake = this.#ajv.compile<Handshake>(schema("protocol-handshake"));
  readonly #command: readonly string[];
  readonly #timeoutSeconds: number;
  #process: LineProcess | undefined;
  #firstHandshake: Handshake | undefined;
  #nextId = 0;
  /** Where the conversation is, for the verdict on a process that breaks it off. */
  stage = "the handshake";
  /** How many requests have been answered, by all the processes together. Handshakes do not count. */
  replies = 0;

  constructor(command: readonly string[], timeoutSeconds: number) {
    this.#command = command;
    this.#timeoutSeconds = timeoutSeconds;
  }

  /** Starts the process, unless it is running, and gives its claims. A later process must claim what the first did. */
  async start(): Promise<Handshake> {
    if (this.#process && this.#firstHandshake) return this.#firstHandshake;
    if (this.#firstHandshake) this.stage = "the handshake after a restart";
    this.#nextId = 0;
    this.#process = new LineProcess(this.#command, this.#timeoutSeconds);
    const handshake = await this.#handshake();
    this.#firstHandshake ??= handshake;
    if (claimsOf(handshake) === claimsOf(this.#firstHandshake)) return this.#firstHandshake;
    throw new ProtocolError("sent a handshake that differs from its first one");
  }

  async ask(request: Request): Promise<Answer> {
    const answer = await this.#exchange(request);
    this.replies++;
    return answer;
  }

  /** Requires a clean exit from the process, if one is running. */
  async finish(): Promise<void> {
    this.stage = "the end of its input";
    await this.#process?.finish();
  }

  /** Ends the process, if there is one, and gives the end of its standard error. Must be called however the run ends. */
  async stop(): Promise<string | undefined> {
    const stopped = this.#process;
    this.#process = undefined;
    await stopped?.dispose();
    return stopped?.stderrTail;
  }

  async #handshake(): Promise<Handshake> {
    const answer = await this.#exchange({ op: "handshake", input: { protocol: 1 } });
    if (!("value" in answer)) throw new ProtocolError(`refused with ${excerpt(Object.values(answer).join())}`);
    if (this.#isHandshake(answer.value)) return answer.value;
    const [error] = this.#isHandshake.errors ?? [];
    const allowed = error?.params.allowedValues ?? error?.params.allowedValue ?? "";
    throw new ProtocolError(`gave a bad value: value${error?.instancePath} ${error?.message} ${allowed}`.trim());
  }

  async #exchange(request: Request): Promise<Answer> {
    if (!this.#process) throw new Error("The session has not been started");
    const id = this.#nextId++;
    // A program that has replied once does flush its output, so the hint would only mislead its author.
    const hint = this.#firstHandshake ? "" : " (does it flush after each line?)";
    // The request is escaped to ASCII, so that a port's locale and line endings play no part.
    const line = await this.#process.exchange(asciiJson({ id, ...request }), hint);
    // Long integers are read exactly only if the request had one. Otherwise a long number can only be a float, which a
    // port may write without its exponent.
    const { id: answered, ...answer } = this.#parseReply(line, holdsBigint(request) ? parseExact : JSON.parse);
    if (answered !== id) throw new ProtocolError(`answered id ${answered} when asked id ${id}`);
    return answer as Answer;
  }

  #parseReply(line: string, parse: (text: string) => unknown): ProtocolReply {
    let reply: unknown;
    try {
      reply = parse(line);
    } catch {
      throw new ProtocolError(`wrote ${excerpt(line)}, which is not JSON (logs belong on standard error)`);
    }
    if (this.#isReply(reply)) return reply;
    if (Object.hasOwn(Object(reply), "op")) throw new ProtocolError("echoed the request");
    const shape = 'a numeric "id" and exactly one of "value", "error" (text) and "fault" (text)';
    throw new ProtocolError(`wrote ${excerpt(line)}, but a reply has ${shape}`);
  }
}
