// Real LLM servers on a free loopback port, for tests and examples.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { toolchain } from "../toolchains.js";

export interface LocalServer {
  /** Without a path, such as `http://127.0.0.1:41234`. The `openai` package takes it with `/v1`. */
  url: string;
  /** Resolves when the process has ended. */
  stop(): Promise<void>;
}

const START_LIMIT_MS = 120_000;

/** Writes the random-weight model into a folder, and gives its path. */
export function makeTinyModel(folder: string): string {
  const path = join(folder, "tiny.gguf");
  execFileSync(toolchain("python"), [join(import.meta.dirname, "tiny_model.py"), path]);
  return path;
}

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

async function start(readyUrl: URL, program: string, args: string[], env = process.env): Promise<LocalServer> {
  const child = spawn(program, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  const kill = (): boolean => child.kill();
  process.once("exit", kill);
  let log = "";
  child.stderr.on("data", (chunk) => {
    log = `${log}${chunk}`.slice(-4000);
  });
  async function stop(): Promise<void> {
    process.off("exit", kill);
    kill();
    await exited;
  }
  const deadline = Date.now() + START_LIMIT_MS;
  while (child.exitCode === null && child.signalCode === null && Date.now() < deadline) {
    const reply = await fetch(readyUrl, { signal: AbortSignal.timeout(5000) }).catch(() => undefined);
    if (reply?.ok) return { url: readyUrl.origin, stop };
    await sleep(100);
  }
  await stop();
  throw new Error(`${program} did not start:\n${log}`);
}

/** Serves a GGUF file with llama.cpp. `slots: -1` is its own default: four that share a cache, and disturb each other. */
export async function startLlamaServer(
  modelFile: string,
  { slots = 1, threads = 1, context = 8192, extraArgs = [] as string[] } = {},
): Promise<LocalServer> {
  const port = await freePort();
  const settings = { "-m": modelFile, "--port": port, "-np": slots, "-t": threads, "-c": context, "--cache-ram": 64 };
  const args = [...Object.entries(settings).flat().map(String), "--host", "127.0.0.1", "--offline", "--no-ui"];
  return start(new URL(`http://127.0.0.1:${port}/health`), toolchain("llama"), [...args, ...extraArgs]);
}

/** Serves a GGUF file with Ollama as the model `local`. All that Ollama writes goes into `folder`. */
export async function startOllama(modelFile: string, folder: string): Promise<LocalServer> {
  const host = `127.0.0.1:${await freePort()}`;
  const settings = { HOME: folder, OLLAMA_MODELS: join(folder, "models"), OLLAMA_HOST: host, OLLAMA_NO_CLOUD: "1" };
  const env = { ...process.env, ...settings };
  const server = await start(new URL(`http://${host}/api/version`), toolchain("ollama"), ["serve"], env);
  try {
    const recipe = join(folder, "Modelfile");
    writeFileSync(recipe, `FROM ${modelFile}\nPARAMETER num_thread 1\n`);
    await promisify(execFile)(toolchain("ollama"), ["create", "local", "-f", recipe], { env });
    return server;
  } catch (error) {
    await server.stop();
    throw error;
  }
}
