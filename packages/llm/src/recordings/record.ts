import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SeedingError } from "@seedpath/core";
import type { Recording } from "@seedpath/spec/types/recording";
import { type Ending, type Exchange, exchange } from "../fetch/exchange.js";
import type { ReplyFacts } from "../fetch/reply-reader.js";
import { readReply } from "../fetch/tap.js";
import type { Warn } from "../warnings.js";
import { tryClaim } from "./claim.js";
import { claimPath, damaged, decodeBody, encodeBody, readRecording, writeRecording } from "./file.js";
import { type Recordings, refreshes } from "./recordings.js";
import { nameRequest, type RecordedRequest } from "./request-key.js";

export type Report = (facts: ReplyFacts | undefined, replayed: boolean) => undefined;

interface Job {
  recordings: Recordings;
  request: RecordedRequest;
  call: Exchange;
  report: Report;
  warn: Warn;
  signal: AbortSignal | undefined;
}

const POLL_MS = 20;

const pathOf = ({ recordings, request }: Job): string => join(recordings.folder, `${request.key}.json`);

function isOutdated(job: Job): boolean {
  const refresh = refreshes.get(job.recordings);
  if (!refresh) return false;
  const written = statSync(pathOf(job), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const byAnotherWorker = written > refresh.since && written <= Date.now() + 1;
  return !refresh.keys.has(job.request.key) && !byAnotherWorker;
}

const lookUp = (job: Job): Recording | undefined =>
  isOutdated(job) ? undefined : readRecording(pathOf(job), job.request.key);

function replay(job: Job, { response }: Recording): Response {
  const reply = readReply(Buffer.from(decodeBody(response)), job.call.fingerprintField, job.call.wantsStream);
  if (!reply.whole) throw damaged(pathOf(job), "its reply is cut off or holds an error");
  job.report(reply, true);
  const headers = response.content_type === null ? {} : { "content-type": response.content_type };
  return new Response(reply.bytes, { status: response.status, headers: headers as Record<string, string> });
}

function onDisk<T>(job: Job, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    if (cause instanceof SeedingError) throw cause;
    throw new SeedingError("recording-failed", `Cannot use ${pathOf(job)}: ${(cause as Error).message}`, {
      cause,
    });
  }
}

/** Gives another worker's recording if that came first. */
function store(job: Job, { reply, response }: Ending): Recording | undefined {
  if (!reply || !response) return undefined;
  if (!reply.whole || !isUtf8(reply.bytes)) {
    const message = `The reply to ${nameRequest(job.request)} was cut off, failed or was not text, and is not recorded.`;
    job.warn({ code: "not-recorded", message });
    return undefined;
  }
  const { request, ...head } = job.request;
  const body = encodeBody(reply.bytes.toString());
  const recording: Recording = {
    format: 1,
    ...head,
    model: reply.model ?? null,
    fingerprint: reply.fingerprint ?? null,
    reply_sha256: hash("sha256", reply.bytes),
    request,
    response: { status: response.status, content_type: response.headers.get("content-type"), ...body },
  };
  const first = onDisk(job, () => writeRecording(pathOf(job), recording, isOutdated(job)));
  refreshes.get(job.recordings)?.keys.add(head.key);
  return first ? undefined : readRecording(pathOf(job), head.key);
}

function record(job: Job, release: () => void): Promise<Response> {
  return exchange(job.call, (ending) => {
    let earlier: Recording | undefined;
    try {
      earlier = store(job, ending);
    } finally {
      release();
    }
    if (!earlier) return job.report(ending.reply, false);
    if (!ending.streamed) return replay(job, earlier);
    const cause = `Another worker recorded ${nameRequest(job.request)} while its reply was streaming here`;
    throw new SeedingError("recording-failed", `${cause}, so a replay would differ. Make the call again.`);
  });
}

function missing(job: Job): SeedingError {
  const cause = `There is no recording of ${nameRequest(job.request)} at ${pathOf(job)}. No call was made.`;
  // After a mistyped folder, recording again would pay for a whole run and give other replies.
  const mend = existsSync(job.recordings.folder)
    ? 'Record it by running once in the mode "record".'
    : 'The folder does not exist: check its path, or run once in the mode "record".';
  return new SeedingError("recording-missing", `${cause} ${mend}`);
}

export async function recordOrReplay(job: Job): Promise<Response> {
  for (; ; await sleep(POLL_MS)) {
    job.signal?.throwIfAborted();
    const stored = onDisk(job, () => lookUp(job));
    if (stored) return replay(job, stored);
    if (job.recordings.mode === "replay") throw missing(job);
    const release = onDisk(job, () => tryClaim(claimPath(pathOf(job))));
    if (!release) continue;
    // Another process may have stored the reply and let go since the look above.
    if (isOutdated(job) || !statSync(pathOf(job), { throwIfNoEntry: false })) return record(job, release);
    release();
  }
}
