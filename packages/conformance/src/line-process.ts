import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { asciiJson, shorten } from "./text.js";

const MAX_LINE_BYTES = 2 ** 20;
const STDERR_TAIL_BYTES = 4096;
/** A descendant that left the process group can hold the pipes open for ever. */
const DRAIN_MS = 500;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const HAS_GROUPS = process.platform !== "win32";

/** The process broke the protocol. The message continues the words "The process". */
export class ProtocolError extends Error {}

export const excerpt = (line: string): string => shorten(asciiJson(line), 200);

const notStarted = (error: unknown): string => `could not be started (${(error as Error).message})`;

/** Node reports some failures to start as an event and throws others, such as a path that leads through a file. */
function start(program: string, args: string[]): ChildProcessWithoutNullStreams {
  try {
    return spawn(program, args, { detached: HAS_GROUPS });
  } catch (error) {
    throw new ProtocolError(notStarted(error));
  }
}

/** A child that is trusted with nothing: its time and output are bounded, and its descendants end with it. */
export class LineProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #timeoutSeconds: number;
  readonly #closed: Promise<void>;
  #unfinishedLine: Buffer = Buffer.alloc(0);
  #stderr: Buffer = Buffer.alloc(0);
  #pending: { resolve(line: string): void; reject(error: Error): void } | undefined;
  #failure: ProtocolError | undefined;
  #finishing = false;
  /** From then on its id may belong to another process. */
  #groupEnded = false;

  constructor([program, ...args]: readonly string[], timeoutSeconds: number) {
    this.#timeoutSeconds = timeoutSeconds;
    this.#child = start(program as string, args);
    // In a group of its own, the child no longer gets the terminal's Ctrl-C.
    for (const signal of SIGNALS) process.on(signal, this.#onSignal);
    process.on("exit", this.#killGroup);
    // A closed input shows as an exit or a timeout, which say more.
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

  /** Writes one line and waits for one. */
  exchange(line: string): Promise<string> {
    if (this.#failure) return Promise.reject(this.#failure);
    const reply = new Promise<string>((resolve, reject) => {
      this.#pending = { resolve, reject };
    });
    this.#child.stdin.write(`${line}\n`);
    return this.#inTime(reply, () =>
      this.#unfinishedLine.length > 0
        ? `wrote ${excerpt(this.#unfinishedLine.toString())} and no line feed`
        : "gave no reply (does it flush after each line?)",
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
    const giveUp = (): void => this.#fail(`${describeDelay()} within the timeout of ${this.#timeoutSeconds} s`);
    const timer = setTimeout(giveUp, this.#timeoutSeconds * 1000);
    return work.finally(() => clearTimeout(timer));
  }

  #read(chunk: Buffer): void {
    if (this.#failure) return;
    const output = this.#unfinishedLine.length > 0 ? Buffer.concat([this.#unfinishedLine, chunk]) : chunk;
    const end = output.indexOf("\n");
    if (!this.#pending) {
      this.#fail(`wrote ${excerpt(output.toString())} unasked (logs belong on standard error)`);
    } else if ((end < 0 ? output.length : end) > MAX_LINE_BYTES) {
      this.#fail("wrote a line of more than 1 MiB");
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
    this.#fail(signalCode ? `was killed by ${signalCode}` : `exited with status ${exitCode}`);
  }

  #fail(reason: string): void {
    this.#failure ??= new ProtocolError(reason);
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

  readonly #killGroup = (): void => {
    const { pid } = this.#child;
    if (pid === undefined || this.#groupEnded) return;
    try {
      process.kill(HAS_GROUPS ? -pid : pid, "SIGKILL");
    } catch {
      // No member of the group is left.
    }
  };

  readonly #onSignal = (signal: NodeJS.Signals): void => {
    this.#killGroup();
    this.#stopListening();
    process.kill(process.pid, signal);
  };

  #stopListening(): void {
    for (const signal of SIGNALS) process.off(signal, this.#onSignal);
    process.off("exit", this.#killGroup);
  }
}
