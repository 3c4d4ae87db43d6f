import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

/** Runs a fixture in a fresh process. `output` is the JSON that it prints. */
export function runFixture(name, args, env = {}) {
  const script = join(import.meta.dirname, "fixtures", name);
  const options = { env: { ...process.env, ...env }, maxBuffer: 2 ** 26 };
  const running = promisify(execFile)(process.execPath, [script, ...args.map(String)], options);
  return { child: running.child, output: running.then(({ stdout }) => JSON.parse(stdout)) };
}
