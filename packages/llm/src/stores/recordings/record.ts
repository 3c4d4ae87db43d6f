// Replays a request's recording, or makes the call and stores its reply.
import { SeedingError } from "@seedpath/core";
import type { Recording } from "@seedpath/spec/types/recording";
import { type Ending, exchange } from "../../carriers/fetch/exchange.js";
import type { StorableCall } from "../../carriers/store.js";
import { treeOf } from "../../json/tree.js";
import { CUT_OFF, type Reply, readReply } from "../../protocols/reply-reader.js";
import { strip } from "../../requests/ignore.js";
import { propertyOrders } from "../../requests/request-digest.js";
import { bytesOf, damaged, formatRecording, isStorableStatus, readRecording } from "./file.js";
import { type Folder, fileOf } from "./folder.js";
import { missing, nameRequest } from "./miss.js";
import { type Identity, identify } from "./request-key.js";

interface Job {
  folder: Folder;
  call: StorableCall;
  identity: Identity;
  path: string;
}

const POLL_MS = 20;

const nameOf = ({ identity, call }: Job): string => nameRequest(identity, call.exchange.protocol.conversation);

function onDisk<T>({ path }: Job, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    if (cause instanceof SeedingError) throw cause;
    throw new SeedingError("recording-failed", `Cannot use ${path}: ${(cause as Error).message}`, { cause });
  }
}

function isOutdated({ folder: { refresh, disk }, identity, path }: Job): boolean {
  if (!refresh) return false;
  const written = disk.modifiedAt(path) ?? 0;
  const byAnotherWorker = written > refresh.since && written <= Date.now() + 1;
  return !refresh.keys.has(identity.key) && !byAnotherWorker;
}

/**
 * Looks for a recording under the key of release 0.1, which ignores the order of a schema's properties. Such a file may
 * have served requests with several orders. In the mode `replay` it is used for all of them, as it was in the recorded
 * run. In the other modes, a request with a different order gets a new reply.
 */
function lookUpPlain({ folder, call, identity: { plainKey, request } }: Job): Recording | undefined {
  const path = fileOf(folder, plainKey);
  const recording = readRecording(folder.disk, path, plainKey);
  if (!recording) return undefined;
  const ordersOf = (body: unknown): string =>
    JSON.stringify(propertyOrders(strip(folder.ignore, treeOf(body ?? {})).body));
  if (ordersOf(recording.request?.body) === ordersOf(request.body)) return recording;
  if (folder.mode !== "replay") return undefined;
  const message = `${path} was recorded for a schema with another order of properties. Record again to get a reply for this order.`;
  call.warn({ code: "replayed-other-order", message });
  return recording;
}

function lookUp(job: Job): Recording | undefined {
  const { folder, identity, path } = job;
  if (isOutdated(job)) return undefined;
  return (
    readRecording(folder.disk, path, identity.key) ??
    (identity.plainKey === identity.key ? undefined : lookUpPlain(job))
  );
}

function replay({ folder, call }: Job, { key, response, reply_sha256 }: Recording): Response {
  const reply = readReply(bytesOf(response), call.exchange);
  const path = fileOf(folder, key);
  // If the reply has its digest, it is what the recorded run really got, even if it looks cut off.
  if (reply.problem === CUT_OFF && reply_sha256 === undefined) throw damaged(path, "its reply is cut off");
  if (reply.problem !== undefined) {
    const message = `The reply in ${path} ${reply.problem}, and is replayed as it is. Delete the file to ask again.`;
    call.warn({ code: "replayed-failure", message });
  }
  call.report(reply, { key, replayed: true });
  const headers = response.content_type === null ? {} : { "content-type": response.content_type };
  return new Response(reply.bytes, { status: response.status, headers: headers as Record<string, string> });
}

/** The text of the reply's file, or `undefined`, with a warning, for a reply that must not be stored. */
function textToStore(job: Job, reply: Reply, response: Response): string | undefined {
  const problem =
    reply.problem ?? (isStorableStatus(response.status) ? undefined : `has the status ${response.status}`);
  const text = problem === undefined ? formatRecording(job.identity, reply, response) : undefined;
  if (text === undefined) {
    job.call.warn({
      code: "not-recorded",
      message: `The reply to ${nameOf(job)} ${problem ?? "is not UTF-8"}, so it is not recorded.`,
    });
  }
  return text;
}

function warnOfFailedRefresh(job: Job): void {
  const { folder, identity, call } = job;
  const old = [identity.key, identity.plainKey]
    .map((key) => fileOf(folder, key))
    .find((path) => folder.disk.modifiedAt(path) !== undefined);
  if (!folder.refresh || old === undefined) return;
  const message = `Refreshing ${nameOf(job)} failed. Unless a retry succeeds, the old reply stays in ${old}.`;
  call.warn({ code: "not-refreshed", message });
}

/** `beaten` means that another worker's recording came first. */
function store(job: Job, { reply, response }: Ending): "stored" | "beaten" | "failed" {
  const { folder, identity, path } = job;
  const text = reply && response && textToStore(job, reply, response);
  if (text === undefined) {
    warnOfFailedRefresh(job);
    return "failed";
  }
  const isFirst = onDisk(job, () => folder.disk.write(path, text, isOutdated(job)));
  folder.refresh?.keys.add(identity.key);
  return isFirst ? "stored" : "beaten";
}

function record(job: Job, release: () => void): Promise<Response> {
  const { folder, call, path } = job;
  let outcome: ReturnType<typeof store> = "failed";
  return exchange(call.exchange, {
    onEnd(ending) {
      try {
        outcome = store(job, ending);
      } finally {
        release();
      }
      const stored = outcome === "stored" ? { key: job.identity.key, replayed: false } : undefined;
      if (outcome !== "beaten") return void call.report(ending.reply, stored);
      const earlier = ending.streamed ? undefined : onDisk(job, () => lookUp(job));
      if (earlier) return replay(job, earlier);
      const cause = `Another worker recorded ${nameOf(job)} while its reply was arriving here`;
      throw new SeedingError("recording-failed", `${cause}, so a replay would differ. Make the call again.`);
    },
    onMore(reply, response) {
      if (outcome !== "stored") return;
      const text = textToStore(job, reply, response);
      onDisk(job, () => (text === undefined ? folder.disk.remove(path) : folder.disk.write(path, text, true)));
      if (text === undefined) outcome = "failed";
    },
  });
}

export async function recordOrReplay(folder: Folder, call: StorableCall): Promise<Response> {
  const identity = identify(call, folder.ignore);
  const job: Job = { folder, call, identity, path: fileOf(folder, identity.key) };
  for (; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
    call.signal?.throwIfAborted();
    const stored = onDisk(job, () => lookUp(job));
    if (stored) return replay(job, stored);
    if (folder.mode === "replay")
      throw onDisk(job, () => missing(folder, identity, call.exchange.protocol.conversation));
    const release = onDisk(job, () => folder.disk.claim(job.path));
    if (!release) continue;
    // Another process may have stored the reply and released its claim since the lookup above.
    if (isOutdated(job) || folder.disk.modifiedAt(job.path) === undefined) return record(job, release);
    release();
  }
}
