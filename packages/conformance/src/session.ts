import type { Answer } from "@seedpath/spec/answer";
import { readData } from "@seedpath/spec/data";
import type { Handshake } from "@seedpath/spec/types/protocol-handshake";
import type { ProtocolReply } from "@seedpath/spec/types/protocol-reply";
import type { ProtocolRequest } from "@seedpath/spec/types/protocol-request";
import { Ajv } from "ajv";
import { excerpt, LineProcess, ProtocolError } from "./line-process.js";
import { asciiJson } from "./text.js";

export type Request = Omit<ProtocolRequest, "id">;

const schema = (name: string): object => JSON.parse(readData(`schemas/${name}.schema.json`));

/** The runner's side of spec/protocol.md. Every breach is a `ProtocolError`. */
export class Session {
  readonly #ajv = new Ajv({ validateSchema: false, schemas: { "vectors.schema.json": schema("vectors") } });
  readonly #isReply = this.#ajv.compile<ProtocolReply>(schema("protocol-reply"));
  readonly #isHandshake = this.#ajv.compile<Handshake>(schema("protocol-handshake"));
  readonly process: LineProcess;
  /** Where the conversation is, for the verdict on a process that breaks it off. */
  stage = "the handshake";
  #nextId = 0;

  constructor(command: readonly string[], timeoutSeconds: number) {
    this.process = new LineProcess(command, timeoutSeconds);
  }

  async handshake(): Promise<Handshake> {
    const answer = await this.ask({ op: "handshake", input: { protocol: 1 } });
    if (!("value" in answer)) throw new ProtocolError(`refused with ${excerpt(Object.values(answer).join())}`);
    if (this.#isHandshake(answer.value)) return answer.value;
    const [error] = this.#isHandshake.errors ?? [];
    const allowed = error?.params.allowedValues ?? error?.params.allowedValue ?? "";
    throw new ProtocolError(`gave a bad value: value${error?.instancePath} ${error?.message} ${allowed}`.trim());
  }

  async ask(request: Request): Promise<Answer> {
    const id = this.#nextId++;
    // Escaped, so that a port's locale and its idea of a line end play no part.
    const line = await this.process.exchange(asciiJson({ id, ...request }));
    const { id: answered, ...answer } = this.#parseReply(line);
    if (answered !== id) throw new ProtocolError(`answered id ${answered} when asked id ${id}`);
    return answer as Answer;
  }

  #parseReply(line: string): ProtocolReply {
    let reply: unknown;
    try {
      reply = JSON.parse(line);
    } catch {
      throw new ProtocolError(`wrote ${excerpt(line)}, which is not JSON (logs belong on standard error)`);
    }
    if (this.#isReply(reply)) return reply;
    if (Object.hasOwn(Object(reply), "op")) throw new ProtocolError("echoed the request");
    const shape = 'a numeric "id" and exactly one of "value", "error" (text) and "fault" (text)';
    throw new ProtocolError(`wrote ${excerpt(line)}, but a reply has ${shape}`);
  }
}
