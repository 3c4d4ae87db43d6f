// The Python port's transports against the real SDKs, and against TypeScript's `seededFetch`.
import { execFile } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import { DefaultSeedGenerator } from "seedpath";
import { CallLog, type ProviderId, Recordings, seededFetch } from "seedpath/llm";
import { expect, onTestFinished, test } from "vitest";
import { inEnvironment } from "../../../tools/toolchains.js";
import { runCli, scratchFolder } from "../../cli/test/run-cli.js";
import { flags } from "../../cli/test/run-programs.js";

const port = join(import.meta.dirname, "../python");

async function python(environment: string, ...args: string[]): Promise<string> {
  const options = { cwd: port, env: { ...process.env, PYTHONPATH: join(port, "src") }, maxBuffer: 64 << 20 };
  const { stdout } = await promisify(execFile)(inEnvironment(environment, "bin/python"), args, options).catch(
    (error) => {
      // pytest explains itself on standard output, which the error's message leaves out.
      throw new Error(`${error.message}\n${error.stdout.slice(-8000)}`);
    },
  );
  return stdout;
}

test.for([
  ["llm-sdks", ["httpx2"], ["transport", "recordings", "sdks", "llm_manual"]],
  ["llm-sdks-httpx", ["httpx"], ["transport", "recordings", "sdks"]],
  ["llm-vendors", ["httpx", "httpx2"], ["vendors"]],
] as const)("the tests pass in %s, which has %j", async ([environment, libraries, topics]) => {
  const list = "from importlib.util import find_spec; print(*filter(find_spec, ['httpx', 'httpx2']))";
  expect((await python(environment, "-c", list)).trim().split(" ")).toEqual(libraries);
  const files = topics.map((topic) => `integrations/llm/test_${topic}.py`);
  expect(await python(environment, "-m", "pytest", "-q", ...files)).not.toMatch(/\d+ skipped/);
});

interface Request {
  provider: ProviderId;
  path: string;
  body: string;
  headers?: Record<string, string>;
}

interface Plan {
  url: string;
  folder: string;
  log: string;
  mode: "record" | "replay";
  workers: number;
  requests: Request[];
}

const inPython = async (plan: Plan): Promise<string[]> =>
  JSON.parse(await python("llm-sdks", "integrations/llm/send_requests.py", JSON.stringify(plan)));

/** The same as send_requests.py. */
async function inTypeScript({ url, folder, log, mode, workers, requests }: Plan): Promise<string[]> {
  const options = {
    seeds: new DefaultSeedGenerator({ globalSeed: 2n ** 64n, scheme: "wide" }).child("team"),
    name: "agent",
    taskFrom: "content",
    recordings: new Recordings(folder, { mode, calls: "all", ignore: ["user", /\d\d:\d\d/] }),
    log: new CallLog(log),
    onWarning() {},
  } as const;
  const fetches = new Map(requests.map(({ provider }) => [provider, seededFetch({ provider, ...options })]));
  const replies: string[] = [];
  const waiting = requests.entries();
  async function work(): Promise<void> {
    for (const [index, { provider, path, body, headers = {} }] of waiting) {
      const response = await (fetches.get(provider) as typeof fetch)(url + path, { method: "POST", body, headers });
      replies[index] = Buffer.from(await response.arrayBuffer()).toString("base64");
    }
  }
  await Promise.all(Array.from({ length: workers }, work));
  return replies;
}

async function serve(answer: (body: string, userAgent: string) => string | Buffer | Promise<string>): Promise<string> {
  const server = createServer(async (request, response) => {
    const reply = await answer(await text(request), request.headers["user-agent"] ?? "");
    response.writeHead(200, { "content-type": "application/json" }).end(reply);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const completion = (content: string, more = "") =>
  `{"model":"m-1","system_fingerprint":"fp","choices":[{"message":{"content":"${content}"},"finish_reason":"stop"}]${more}}`;
const asking = (content: string, more = "") =>
  `{"model":"m","messages":[{"role":"user","content":"${content}"}]${more}}`;

function amazonEvent(payload: string): Buffer {
  const word = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const checked = (bytes: Buffer) => Buffer.concat([bytes, word(crc32(bytes))]);
  const headers = Buffer.from("\x0d:message-type\x07\x00\x05event", "latin1");
  const prelude = checked(Buffer.concat([word(16 + headers.length + payload.length), word(headers.length)]));
  return checked(Buffer.concat([prelude, headers, Buffer.from(payload)]));
}

const chat = "/v1/chat/completions";
const schema = ',"tools":[{"headers":{"key":"secret"},"parameters":{"properties":{"b":{},"10":{},"9":[]}}}]';
const toolTurn = '[{"role":"assistant","tool_calls":[{"id":"x"}]},{"role":"tool","tool_call_id":"x","content":"4"}]';
const numbers = ',"n":[1.0,1e-7,0.00001,1e21,1e16,-0,-0.0,12345678901234567890,1e400]';
const exchanges: [ProviderId, string, string, string | Buffer, Request["headers"]?][] = [
  ["openai-chat", chat, asking("twice"), completion("a")],
  ["openai-chat", chat, asking("twice"), completion("a")],
  ["openai-chat", chat, asking("é😀\\ud800\\u007f at 12:30", `,"user":"u"${numbers}`), completion("\\u00e9", numbers)],
  ["openai-chat", chat, asking("schema", schema), completion("é", ',"key":"secret","p":0.00001')],
  ["openai-chat", chat, asking("own", ',"seed":9223372036854775807'), completion("a", ',"2":1,"1":2')],
  ["openai-chat", chat, `{"messages":${toolTurn}}`, completion("a"), { "Seedpath-Task": "%C3%A9", "openai-beta": "b" }],
  ["openai-chat", chat, asking("fails"), '{"model":"m-2","error":"no"}'],
  ["openai-chat", "/v1/embeddings", '{"model":"e","input":"x"}', '{"data":[{"embedding":[0.5]}]}'],
  ["openai-chat", "/v9/talk?a=1&a=2&api_key=k&pageToken=p&q=a+b", asking("unknown"), '[[1,2],"x"]'],
  ["openrouter", chat, asking("sse", ',"stream":true'), `: hi\r\n\r\ndata: ${completion("a")}\r\n\r\ndata: [DONE]`],
  ["ollama", "/api/chat", asking("lines"), '{"message":{"content":"a"},"done":false}\n{"done":true}\n'],
  ["mistral", "/v1/conversations/c", '{"inputs":"related"}', '{"object":"conversation.response","outputs":[]}'],
  [
    "gemini",
    "/v1/models/g%3AgenerateContent?alt=json&key=k",
    '{"contents":[]}',
    '{"candidates":[{"finishReason":"STOP"}]}',
  ],
  ["bedrock-converse", "/model/b/converse-stream", '{"system":"binary"}', amazonEvent('{"stopReason":"end_turn"}')],
];

const filesIn = (folder: string) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);

test("both languages send the same bytes, and write the same recordings and log", async () => {
  const arrived: string[] = [];
  const url = await serve((body) => exchanges[(arrived.push(body) - 1) % exchanges.length]?.[3] as string | Buffer);
  const requests = exchanges.map(([provider, path, body, , headers = {}]) => ({ provider, path, body, headers }));
  const scratch = scratchFolder();
  const planFor = (name: string): Plan => {
    return {
      url,
      folder: join(scratch, name),
      log: join(scratch, `${name}.jsonl`),
      mode: "record",
      workers: 1,
      requests,
    };
  };
  const [ours, theirs] = [planFor("typescript"), planFor("python")];
  const replies = await inTypeScript(ours);
  expect(await inPython(theirs)).toEqual(replies);
  expect(arrived.slice(exchanges.length)).toEqual(arrived.slice(0, exchanges.length));
  expect(filesIn(ours.folder)).toHaveLength(exchanges.length - 1);
  expect(filesIn(theirs.folder)).toEqual(filesIn(ours.folder));
  expect(readFileSync(theirs.log, "utf8")).toBe(readFileSync(ours.log, "utf8"));
  expect(await runCli(["diff", ours.log, theirs.log])).toMatchObject({ status: 0 });

  const replay = { mode: "replay", requests: requests.filter(({ body }) => !body.includes("fails")) } as const;
  expect(await inPython({ ...ours, ...replay })).toEqual(await inTypeScript({ ...theirs, ...replay }));
  expect(arrived).toHaveLength(2 * exchanges.length);
});

/** Runs both languages at once on one folder and one log, each with its share of 120 requests. */
async function runTogether(isPythons: (index: number) => boolean, isTypeScripts: (index: number) => boolean) {
  const events = new EventEmitter();
  const callers: string[] = [];
  const url = await serve((_body, userAgent) => {
    callers.push(userAgent);
    events.emit("call");
    return sleep(30, completion(`${Math.random()}`));
  });
  const all = Array.from(
    { length: 120 },
    (_, index): Request => ({ provider: "vllm", path: chat, body: asking(`${index}`) }),
  );
  const scratch = scratchFolder();
  const plan = { url, folder: join(scratch, "recordings"), log: join(scratch, "log"), mode: "record" } as const;
  const [theirs, ours] = await Promise.all([
    inPython({ ...plan, workers: 6, requests: all.filter((_, index) => isPythons(index)) }),
    // Python takes longer to start, so TypeScript begins at its first call.
    once(events, "call").then(() =>
      inTypeScript({ ...plan, workers: 9, requests: all.filter((_, index) => isTypeScripts(index)) }),
    ),
  ]);
  expect([callers.length, new Set(callers).size, readdirSync(plan.folder).length]).toEqual([120, 2, 120]);
  return { theirs, ours, log: plan.log };
}

test("the same requests from both languages at once share one call and one reply", async () => {
  const { theirs, ours, log } = await runTogether(
    () => true,
    () => true,
  );
  expect(theirs).toEqual(ours);
  const lines = readFileSync(log, "utf8").trimEnd().split("\n");
  expect([lines.length, lines.filter((line) => JSON.parse(line).replayed).length]).toEqual([240, 120]);
});

test("a run that both languages share at once is verified", async () => {
  const { log } = await runTogether(
    (index) => index % 2 === 0,
    (index) => index % 2 === 1,
  );
  expect(await runCli(["verify", log])).toEqual({
    status: 0,
    stdout: expect.stringContaining("120 calls"),
    stderr: "",
  });
});

test("under run, Python opens a call log of its own only if the proxy keeps its seeds", async () => {
  const url = await serve(() => completion("a"));
  const log = join(scratchFolder(), "calls.jsonl");
  const program = "import sys; from seedpath.llm import CallLog; CallLog(sys.argv[1])";
  const command = ["--", inEnvironment("llm-sdks", "bin/python"), "-c", program, log];
  const run = (...more) => runCli([...flags(url), ...more, ...command], { env: { PYTHONPATH: join(port, "src") } });
  const { stderr } = await run("--replace-seeds");
  expect([stderr, existsSync(log)]).toEqual([expect.stringContaining("seeds that the server never got"), false]);
  await run();
  expect(existsSync(log)).toBe(true);
});

test.for([
  ["record", true],
  ["refresh", true],
  ["replay", false],
  ["off", false],
])("under --replace-seeds, Python's own recordings in the mode %s are refused: %s", async ([mode, isRefused]) => {
  const url = await serve(() => completion("a"));
  const program = `from seedpath.llm import Recordings; print(Recordings("replies", mode="${mode}").mode)`;
  const command = ["--replace-seeds", "--", inEnvironment("llm-sdks", "bin/python"), "-c", program];
  const { stdout, stderr } = await runCli([...flags(url), ...command], { env: { PYTHONPATH: join(port, "src") } });
  expect([stdout, stderr.includes("seeds that the server never got")]).toEqual([
    isRefused ? "" : `${mode}\n`,
    isRefused,
  ]);
});

test.for(["recordings", "recordings-0.1"])("Python replays the stored samples in %s", async (samples) => {
  const program = `import json, pathlib, sys, httpx2
from seedpath.llm import Recordings
from seedpath.llm.transport import SeededTransport
for file in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    stored = json.loads(file.read_bytes())
    transport = SeededTransport(stored["provider"], seed=stored["seed"], recordings=Recordings(file.parent, mode="replay"))
    path, query, headers, body = map(stored["request"].get, ["path", "query", "headers", "body"])
    response = httpx2.Client(transport=transport).post("http://server.invalid" + path, params=query, headers=headers, json=body)
    print(json.dumps(response.text))`;
  const folder = join(import.meta.dirname, "../../llm/test/samples", samples);
  const stored = filesIn(folder).map(([, file]) => JSON.parse(file as string).response);
  const replayed = (await python("llm-sdks", "-c", program, folder)).trim().split("\n");
  expect(replayed.map((line) => JSON.parse(line))).toEqual(
    stored.map(({ json, lines }) => lines?.join("") ?? JSON.stringify(json)),
  );
});
