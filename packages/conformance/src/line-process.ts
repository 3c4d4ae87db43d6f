import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { onExit } from "signal-exit";
import { killTree, startTree } from "./process-tree.js";
import { asciiJson, shorten } from "./text.js";

const MAX_LINE_BYTES = 2 ** 20;
const STDERR_TAIL_BYTES = 4096;
/** A descendant that left the process group can hold the pipes open for ever. */
const DRAIN_MS = 500;

/** The process broke the protocol. The message continues the words "The process". */
export class ProtocolError extends Error {}

/** The process gave no reply, because it hung or crashed. Another process may still answer other requests. */
export class NoReply extends ProtocolError {
  readonly kind: "hang" | "crash";

  constructor(kind: NoReply["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

export const excerpt = (line: string): string => shorten(asciiJson(line), 200);

const notStarted = (error: unknown): ProtocolError =>
  new ProtocolError(`could not be started (${(error as Error).message})`);

/** Node reports some failures to start as an event and throws others, such as a path that leads through a file. */
function start(program: string, args: string[]): ChildProcessWithoutNullStreams {
  try {
    return startTree(program, args);
  } catch (error) {
    throw notStarted(error);
  }
}

/** A child process that is not trusted: its time and output are limited, and its descendants are killed with it. */
export class LineProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #timeoutSeconds: number;
  readonly #closed: Promise<void>;
  readonly #stopListening: () => void;
  #unfinishedLine: Buffer = Buffer.alloc(0);
  #stderr: Buffer = Buffer.alloc(0);
  #pending: { resolve(line: string): void; reject(error: Error): void } | undefined;
  #failure: ProtocolError | undefined;
  #finishing = false;
  /** Once the process group has ended, its id may be reused by another process, so it must not be killed again. */
  #groupEnded = false;

  constructor([program, ...args]: readonly string[], timeoutSeconds: number) {
    this.#timeoutSeconds = timeoutSeconds;
    this.#child = start(program as string, args);
    // In a group of its own, the child no longer gets the terminal's Ctrl-C.
    this.#stopListening = onExit(() => this.#killGroup());
    // If the child closes its input, that is reported as an exit or a timeout, which is more informative.
    this.#child.stdin.on("error", () => {});
    this.#child.stdout.on("data", (chunk: Buffer) => this.#read(chunk));
    this.#child.stderr.on("data", (chunk: Buffer) => {
      this.#stderr = Buffer.concat([this.#stderr, chunk]).subarray(-STDERR_TAIL_BYTES);
    });
    this.#child.on("error", (error) => this.#fail(notStarted(error)));
    this.#child.on("exit", () => this.#drain());
    this.#closed = new Promise((resolve) => this.#child.on("close", () => resolve(this.#onClose())));
  }

  get stderrTail(): string {
    return this.#stderr.toString();
  }

  /** Writes one line and waits for one. `hint` is added to the complaint about a process that writes nothing. */
  exchange(line: string, hint = ""): Promise<string> {
    if (this.#failure) return Promise.reject(this.#failure);
    const reply = new Promise<string>((resolve, reject) => {
      this.#pending = { resolve, reject };
    });
    this.#child.stdin.write(`${line}\n`);
    return this.#inTime(reply, () =>
      this.#unfinishedLine.length > 0
        ? `wrote ${excerpt(this.#unfinishedLine.toString())} and no line feed`
        : `gave no reply${hint}`,
    );
  }

  /** Ends the input, and requires a clean exit with nothing more said. */
  async finish(): Promise<void> {
    this.#finishing = true;
    this.#child.stdin.end();
    await this.#inTime(this.#closed, () => "did not exit");
    if (this.#failure) throw this.#failure;
  }

  /** Must be called however the run ends. */
  async dispose(): Promise<void> {
    this.#killGroup();
    await this.#closed;
    this.#stopListening();
  }

  #inTime<T>(work: Promise<T>, describeDelay: () => string): Promise<T> {
    const giveUp = (): void =>
      this.#fail(new NoReply("hang", `${describeDelay()} within the timeout of ${this.#timeoutSeconds} s`));
    const timer = setTimeout(giveUp, this.#timeoutSeconds * 1000);
    return work.finally(() => clearTimeout(timer));
  }

  #read(chunk: Buffer): void {
    if (this.#failure) return;
    const output = this.#unfinishedLine.length > 0 ? Buffer.concat([this.#unfinishedLine, chunk]) : chunk;
    const end = output.indexOf("\n");
    if (!this.#pending) {
      this.#fail(new ProtocolError(`wrote ${excerpt(output.toString())} unasked (logs belong on standard error)`));
    } else if ((end < 0 ? output.length : end) > MAX_LINE_BYTES) {
      this.#fail(new ProtocolError("wrote a line of more than 1 MiB"));
    } else if (end < 0) {
      this.#unfinishedLine = output;
    } else {
      this.#pending.resolve(new TextDecoder().decode(output.subarray(0, end)));
      this.#pending = undefined;
      this.#unfinishedLine = Buffer.alloc(0);
      if (end + 1 < output.length) this.#read(output.subarray(end + 1));
    }
  }

  #onClose(): void {
    const { exitCode, signalCode } = this.#child;
    if (this.#finishing && exitCode === 0) return;
    this.#fail(new NoReply("crash", signalCode ? `was killed by ${signalCode}` : `exited with status ${exitCode}`));
  }

  #fail(failure: ProtocolError): void {
    this.#failure ??= failure;
    this.#pending?.reject(this.#failure);
    this.#killGroup();
  }

  #drain(): void {
    this.#killGroup();
    this.#groupEnded = true;
    setTimeout(() => {
      this.#child.stdout.destroy();
      this.#child.stderr.destroy();
    }, DRAIN_MS).unref();
  }

  #killGroup(): void {
    if (!this.#groupEnded) killTree(this.#child);
  }
}
