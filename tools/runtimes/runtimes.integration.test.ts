// The vectors of the core, random and select packages in every supported runtime, with WebAssembly allowed and forbidden.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { loadCases } from "@seedpath/spec";
import { UNREPRESENTABLE_IN_JAVASCRIPT } from "@seedpath/spec/answer";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { toolchain } from "../toolchains.js";
import { profiles } from "./answer-all.js";
import { openInChromium } from "./chromium.js";

const cases = Object.keys(profiles)
  .flatMap((profile) => loadCases(profile).map((vector) => ({ ...vector, profile })))
  .filter(({ needs }) => !UNREPRESENTABLE_IN_JAVASCRIPT.includes(needs));
const requests = JSON.stringify(cases.map(({ id, profile, op, input }) => ({ id, profile, op, input })));
const answers = Object.fromEntries(cases.map(({ id, expected }) => [id, expected]));

function inProcess(program, flags, variables = {}) {
  const env = { ...process.env, DO_NOT_TRACK: "1", DENO_NO_UPDATE_CHECK: "1", ...variables };
  const args = [...flags, join(import.meta.dirname, "answer-stdin.js")];
  return execFileSync(program, args, { input: requests, encoding: "utf8", env, stdio: "pipe" });
}

async function browserBundle() {
  const contents = 'import { answerAll } from "./answer-all.js"; globalThis.report = answerAll(globalThis.requests);';
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    banner: { js: `globalThis.requests = ${JSON.stringify(requests)};` },
    bundle: true,
    platform: "browser",
    write: false,
    metafile: true,
  });
  expect(Object.keys(metafile.inputs).join("\n")).toContain("sha256-portable.js");
  return outputFiles[0].text;
}

/** The page's own script does the work, since code injected by the driver is exempt from the page's policy. */
async function inChromium(scriptPolicy) {
  const script = await browserBundle();
  const server = createServer(({ url }, response) => {
    const [type, body] = url === "/run.js" ? ["javascript", script] : ["html", '<script src="/run.js"></script>'];
    response.writeHead(200, { "content-type": `text/${type}; charset=utf-8`, "content-security-policy": scriptPolicy });
    response.end(body);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return openInChromium(`http://127.0.0.1:${server.address().port}/`);
}

const runtimes = {
  [`Node ${process.versions.node}`]: (wasm) => inProcess(process.execPath, wasm ? [] : ["--jitless"]),
  "Node 24": (wasm) => inProcess(toolchain("node24"), wasm ? [] : ["--jitless"]),
  Bun: (wasm) => inProcess(toolchain("bun"), ["--no-install"], wasm ? {} : { BUN_JSC_useWasm: "0" }),
  Deno: (wasm) =>
    inProcess(toolchain("deno"), ["run", "--no-lock", "--cached-only", ...(wasm ? [] : ["--v8-flags=--jitless"])]),
  Chromium: (wasm) => inChromium(`script-src 'self'${wasm ? " 'wasm-unsafe-eval'" : ""}`),
};

for (const [name, run] of Object.entries(runtimes)) {
  for (const usesWebAssembly of [true, false]) {
    test(`${name} passes ${cases.length} vectors ${usesWebAssembly ? "with" : "without"} WebAssembly`, async () => {
      expect(JSON.parse(await run(usesWebAssembly))).toEqual({ answers, hasFreshEntropy: true, usesWebAssembly });
    });
  }
}
