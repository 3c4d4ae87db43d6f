// Runs the user's command with this process's terminal, signals and exit status.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { InputError, quoted } from "@seedpath/audit/internal";
import spawn from "cross-spawn";

const PASSED_ON: NodeJS.Signals[] = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2"];
/**
 * Windows has only console events, which reach the command without our help. Forwarding one would kill the command at
 * once.
 */
const OUTLASTED_ON_WINDOWS: NodeJS.Signals[] = ["SIGINT", "SIGBREAK", "SIGHUP"];
const IS_WINDOWS = process.platform === "win32";

export interface Ending {
  /** As a shell gives it: 128 and the signal's number for a command that a signal ended. */
  status: number;
  signal: NodeJS.Signals | null;
}

function cannotStart(program: string, error: unknown): InputError {
  const { code, message } = error as NodeJS.ErrnoException;
  return new InputError(
    `Cannot start ${quoted(program)}: ${code === "ENOENT" ? "there is no such program" : message}.`,
  );
}

/** Node alone cannot start a `.cmd` file, such as `npx` on Windows. Some failures are thrown, and others come as events. */
function start(program: string, args: string[], env: NodeJS.ProcessEnv): ChildProcess {
  try {
    return spawn(program, args, { env, stdio: "inherit" });
  } catch (error) {
    throw cannotStart(program, error);
  }
}

export async function runChild([program, ...args]: [string, ...string[]], env: NodeJS.ProcessEnv): Promise<Ending> {
  const child = start(program, args, env);
  // A terminal sends Ctrl-C to the command too, so the first one is not forwarded. Many programs skip their clean-up
  // when they get a second one.
  let awaitsKeyboard = isatty(0) || isatty(2);
  function passOn(signal: NodeJS.Signals): void {
    if (IS_WINDOWS) return;
    if (signal === "SIGINT" && awaitsKeyboard) awaitsKeyboard = false;
    else child.kill(signal);
  }
  const signals = IS_WINDOWS ? OUTLASTED_ON_WINDOWS : PASSED_ON;
  for (const signal of signals) process.on(signal, passOn);
  try {
    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals | null];
    return { status: signal ? 128 + constants.signals[signal] : (code as number), signal };
  } catch (error) {
    throw cannotStart(program, error);
  } finally {
    for (const signal of signals) process.off(signal, passOn);
  }
}

/** A shell leaves a loop at Ctrl-C only when its command was ended by that signal, and not when it exited with 130. */
export function endAs({ status, signal }: Ending): void {
  process.exitCode = status;
  if (signal === "SIGINT") process.once("exit", () => process.kill(process.pid, signal));
}
