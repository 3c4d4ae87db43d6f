// Runs the user's command with this process's terminal, signals and exit status.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { InputError, quoted } from "@seedpath/audit/internal";

const PASSED_ON: NodeJS.Signals[] = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2"];

export interface Ending {
  /** As a shell gives it: 128 and the signal's number for a command that a signal ended. */
  status: number;
  signal: NodeJS.Signals | null;
}

export async function runChild([program, ...args]: [string, ...string[]], env: NodeJS.ProcessEnv): Promise<Ending> {
  const child = spawn(program, args, { env, stdio: "inherit" });
  // A terminal sends Ctrl-C to the command too, and many programs take a second one as the order to skip their clean-up.
  let awaitsKeyboard = isatty(0) || isatty(2);
  function passOn(signal: NodeJS.Signals): void {
    if (signal === "SIGINT" && awaitsKeyboard) awaitsKeyboard = false;
    else child.kill(signal);
  }
  const signals = PASSED_ON.filter((signal) => signal in constants.signals);
  for (const signal of signals) process.on(signal, passOn);
  try {
    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals | null];
    return { status: signal ? 128 + constants.signals[signal] : (code as number), signal };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError(
      `Cannot start ${quoted(program)}: ${code === "ENOENT" ? "there is no such program" : message}.`,
    );
  } finally {
    for (const signal of signals) process.off(signal, passOn);
  }
}

/** A shell leaves a loop at Ctrl-C only when its command was ended by that signal, and not when it exited with 130. */
export function endAs({ status, signal }: Ending): void {
  process.exitCode = status;
  if (signal === "SIGINT") process.once("exit", () => process.kill(process.pid, signal));
}
