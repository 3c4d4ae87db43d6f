// Ways to have each supported runtime answer requests with answer-all.js.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { build } from "esbuild";
import { toolchain } from "../toolchains.js";
import { openInChromium } from "./chromium.js";

/** Takes the requests and gives the report, both as JSON text. */
type Runtime = (requests: string, allowWebAssembly: boolean) => string | Promise<string>;

function inProcess(requests: string, program: string, flags: string[], variables = {}): string {
  const env = { ...process.env, DO_NOT_TRACK: "1", DENO_NO_UPDATE_CHECK: "1", ...variables };
  const args = [...flags, join(import.meta.dirname, "answer-stdin.js")];
  return execFileSync(program, args, { input: requests, encoding: "utf8", env, stdio: "pipe", maxBuffer: 2 ** 28 });
}

async function browserBundle(requests: string): Promise<string | undefined> {
  const contents = 'import { answerAll } from "./answer-all.js"; globalThis.report = answerAll(globalThis.requests);';
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    banner: { js: `globalThis.requests = ${JSON.stringify(requests)};` },
    bundle: true,
    platform: "browser",
    write: false,
    metafile: true,
  });
  if (!Object.keys(metafile.inputs).some((path) => path.endsWith("sha256-portable.js"))) {
    throw new Error("The browser's bundle lacks the portable SHA-256");
  }
  return outputFiles[0]?.text;
}

/** The page's own script does the work, since code injected by the driver is exempt from the page's policy. */
async function inChromium(requests: string, scriptPolicy: string): Promise<string> {
  const script = await browserBundle(requests);
  const server = createServer(({ url }, response) => {
    const [type, body] = url === "/run.js" ? ["javascript", script] : ["html", '<script src="/run.js"></script>'];
    response.writeHead(200, { "content-type": `text/${type}; charset=utf-8`, "content-security-policy": scriptPolicy });
    response.end(body);
  }).listen(0, "127.0.0.1");
  try {
    await once(server, "listening");
    return (await openInChromium(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`)) as string;
  } finally {
    server.close();
  }
}

const DENO_FLAGS = ["run", "--no-lock", "--cached-only"];

export const runtimes: Record<string, Runtime> = {
  [`Node ${process.versions.node}`]: (requests, wasm) =>
    inProcess(requests, process.execPath, wasm ? [] : ["--jitless"]),
  "Node 24": (requests, wasm) => inProcess(requests, toolchain("node24"), wasm ? [] : ["--jitless"]),
  Bun: (requests, wasm) =>
    inProcess(requests, toolchain("bun"), ["--no-install"], wasm ? {} : { BUN_JSC_useWasm: "0" }),
  Deno: (requests, wasm) =>
    inProcess(requests, toolchain("deno"), [...DENO_FLAGS, ...(wasm ? [] : ["--v8-flags=--jitless"])]),
  Chromium: (requests, wasm) => inChromium(requests, `script-src 'self'${wasm ? " 'wasm-unsafe-eval'" : ""}`),
};
