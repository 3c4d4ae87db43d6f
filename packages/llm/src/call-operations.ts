// The conformance operations of the `calls` profile, as calls to the public API.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DefaultSeedGenerator, parseSeed, type Scheme } from "@seedpath/core";
import {
  CallLog,
  defineProvider,
  type LoggedCall,
  type ProviderId,
  type RecordingMode,
  Recordings,
  type RunFetchOptions,
  seededFetch,
} from "./index.js";
import { parseJson, readField } from "./json/fields.js";
import { sourceOfField } from "./json/splice.js";
import { bodyOf, ignoreList, keyInMiss, NO_FOLDER, type ReplyInput } from "./recording-operations.js";
import { seedField } from "./requests/plan.js";

interface Call {
  path: string;
  headers: Record<string, string>;
  body: string;
  during: Call[];
  status: number | null;
  reply: string;
}

export interface RunInput extends Record<"global_seed" | "task" | "repetition" | "prefix", string | null> {
  provider: ProviderId;
  scheme: Scheme;
  name: string;
  constant: boolean;
  by_content: boolean;
  replace: boolean;
  ignore_fields: string[];
  ignore_texts: string[];
  calls: Call[];
}

class NetworkFailure extends Error {}

function optionsOf(input: RunInput, mode: RecordingMode): RunFetchOptions {
  const seeds = new DefaultSeedGenerator({
    scheme: input.scheme,
    globalSeed: input.global_seed === null ? null : parseSeed(input.global_seed),
    taskId: input.task ?? undefined,
    repIndex: input.repetition === null ? undefined : Number(input.repetition),
  });
  return {
    provider: input.provider,
    seeds: input.prefix === null ? seeds : seeds.child(input.prefix),
    name: input.name,
    perRepetition: !input.constant,
    taskFrom: input.by_content ? "content" : "generator",
    onOwnSeed: input.replace ? "replace" : "keep",
    recordings: new Recordings(NO_FOLDER, { mode, ignore: ignoreList(input) }),
    onWarning() {},
  };
}

async function linesLoggedBy(action: (log: CallLog) => Promise<unknown>): Promise<LoggedCall[]> {
  const folder = mkdtempSync(join(tmpdir(), "seedpath-calls-"));
  try {
    const log = new CallLog(join(folder, "calls.jsonl"));
    await action(log);
    return readFileSync(log.file, "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function seedIn(provider: ProviderId, text: string): string | null {
  const body = parseJson(text);
  const field = seedField(defineProvider(provider, {}), body);
  return field === null || readField(body, field) === undefined ? null : sourceOfField(text, field);
}

async function run(input: RunInput): Promise<unknown> {
  const arrived: { seed: string | null; headers: string[] }[] = [];
  const lines = await linesLoggedBy(async (log) => {
    let current: Call;
    async function server(_url: unknown, init?: RequestInit): Promise<Response> {
      const { during, status, reply } = current;
      arrived.push({
        seed: seedIn(input.provider, String(init?.body)),
        headers: Object.keys(init?.headers ?? {})
          .map((name) => name.toLowerCase())
          .sort(),
      });
      await makeCalls(during);
      if (status === null) throw new NetworkFailure();
      return new Response(reply, { status });
    }
    const send = seededFetch({ ...optionsOf(input, "off"), log, fetch: server });
    async function makeCalls(calls: Call[]): Promise<void> {
      for (const call of calls) {
        current = call;
        try {
          await (await send(call.path, { method: "POST", headers: call.headers, body: call.body })).arrayBuffer();
        } catch (error) {
          if (!(error instanceof NetworkFailure)) throw error;
        }
      }
    }
    await makeCalls(input.calls);
  });
  return { lines, arrived };
}

function recordingKey(input: RunInput): Promise<string> {
  const [{ path, headers, body }] = input.calls as [Call];
  return keyInMiss(seededFetch(optionsOf(input, "replay"))(path, { method: "POST", headers, body }));
}

async function replyDigest({ provider, path, request, reply }: ReplyInput): Promise<string | null | undefined> {
  const [line] = await linesLoggedBy(async (log) => {
    const options = { provider, seeds: new DefaultSeedGenerator(), name: "agent", log };
    const send = seededFetch({ ...options, fetch: async () => new Response(bodyOf(reply)) });
    await (await send(path, { method: "POST", body: JSON.stringify(request) })).arrayBuffer();
  });
  return line?.reply_digest;
}

export const calls = { run, recording_key: recordingKey, reply_digest: replyDigest };
