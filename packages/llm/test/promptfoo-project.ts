// A user's project with seedpath and promptfoo installed, and a loopback server for it to call.
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { inEnvironment, repositoryRoot, toolchain } from "../../../tools/toolchains.js";

export type Json = Record<string, unknown>;

export interface Received {
  path: string;
  key: string | undefined;
  body: Json;
}

export interface Result {
  error?: string;
  success: boolean;
  provider: { id: string; label: string };
  prompt: { raw: string };
  response?: { output?: string; cached?: boolean };
  metadata: {
    seedpath?: { task_id: string; rep_index: number; seed: number | null; provider: string; status: string };
  };
}

export interface Run {
  status: number;
  log: string;
  results: Result[];
  requests: Received[];
}

/** One body that each protocol's client finds its answer in. It depends on nothing but the request. */
function replyTo(request: string): Json {
  const digest = createHash("sha256").update(request).digest("hex").slice(0, 12);
  const content = request.includes("Rubric") ? JSON.stringify({ pass: true, score: 1, reason: digest }) : digest;
  const message = { role: "assistant", content };
  return {
    choices: [{ message, text: content, finish_reason: "stop" }],
    candidates: [{ content: { parts: [{ text: content }] }, finishReason: "STOP" }],
    output: [{ type: "message", role: "assistant", content: [{ type: "output_text", text: content }] }],
    message,
    response: content,
    content,
    done: true,
    usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
  };
}

export interface Server {
  url: string;
  received: Received[];
  close(): void;
}

/** Under the path `/busy`, each distinct request is first answered with 429. */
export async function startServer(): Promise<Server> {
  const received: Received[] = [];
  const turnedAway = new Set<string>();
  const server = createServer(async (request, response) => {
    const [path, body] = [request.url ?? "", await text(request)];
    received.push({ path, key: request.headers.authorization, body: JSON.parse(body) });
    const busy = path.startsWith("/busy") && !turnedAway.has(body);
    if (busy) turnedAway.add(body);
    response.writeHead(busy ? 429 : 200, { "content-type": "application/json", ...(busy && { "retry-after": "0" }) });
    response.end(JSON.stringify(busy ? { error: { message: "Too many requests" } } : replyTo(body)));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, received, close: () => server.close() };
}

/** Unpacks the tarball. The dependencies are linked, since installing promptfoo again would take a minute. */
export function installProject(): string {
  const project = mkdtempSync(join(tmpdir(), "seedpath-promptfoo-"));
  const installed = join(project, "node_modules/seedpath");
  mkdirSync(installed, { recursive: true });
  const pack = ["pack", "--silent", "--ignore-scripts", "--pack-destination", project];
  const tarball = execFileSync("npm", pack, { cwd: repositoryRoot, encoding: "utf8" }).trim();
  execFileSync("tar", ["-xzf", join(project, tarball), "-C", installed, "--strip-components=1"]);
  symlinkSync(join(repositoryRoot, "node_modules"), join(installed, "node_modules"));
  symlinkSync(inEnvironment("promptfoo", "node_modules/promptfoo"), join(project, "node_modules/promptfoo"));
  return project;
}

export interface RunOptions {
  flags?: string[];
  env?: Record<string, string>;
  /** Files beside the configuration, by name. */
  files?: Record<string, string>;
}

/** Runs `promptfoo eval` from the project's root. Each folder has its own configuration, database and cache. */
export async function evaluate(
  folder: string,
  config: Json | string,
  { url, received }: Server,
  { flags = [], env = {}, files = {} }: RunOptions = {},
): Promise<Run> {
  const [file, output] = [join(folder, "promptfooconfig.yaml"), join(folder, "results.json")];
  mkdirSync(folder, { recursive: true });
  rmSync(output, { force: true });
  writeFileSync(file, typeof config === "string" ? config : JSON.stringify(config));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const cli = join(dirname(folder), "node_modules/promptfoo/dist/src/entrypoint.js");
  const args = [cli, "eval", "-c", file, "-o", output, "--no-table", "--no-progress-bar", "--no-share", ...flags];
  // Nothing is inherited, so that no real key or address can reach promptfoo.
  const isolated = {
    HOME: folder,
    NO_COLOR: "1",
    PROMPTFOO_CONFIG_DIR: join(folder, ".promptfoo"),
    PROMPTFOO_DISABLE_TELEMETRY: "1",
    PROMPTFOO_DISABLE_UPDATE: "1",
    PROMPTFOO_DISABLE_SHARING: "1",
    PROMPTFOO_DISABLE_REMOTE_GENERATION: "1",
    PROMPTFOO_REQUEST_BACKOFF_MS: "1",
    // promptfoo reports even that telemetry is off. The server is no proxy, so every call to another host ends there.
    HTTPS_PROXY: url,
    NO_PROXY: "127.0.0.1",
    ...env,
  };
  const { status, log } = await new Promise<Pick<Run, "status" | "log">>((resolve) => {
    execFile(toolchain("node24"), args, { cwd: dirname(folder), env: isolated }, (error, stdout, stderr) =>
      resolve({ status: error ? Number(error.code) : 0, log: stdout + stderr }),
    );
  });
  const results = existsSync(output) ? JSON.parse(readFileSync(output, "utf8")).results.results : [];
  return { status, log, results, requests: received.splice(0) };
}
