// The file of one recording.
import { SeedingError } from "@seedpath/core";
import { checkFormat, hexDigest, isRecord } from "@seedpath/core/internal";
import type { Recording } from "@seedpath/spec/types/recording";
import { exactText, fromBase64, toBase64 } from "../../json/bytes.js";
import { parseJson } from "../../json/fields.js";
import type { Reply } from "../../protocols/reply-reader.js";
import { withoutEchoes } from "../../requests/ignore.js";
import type { Disk } from "../disk.js";
import type { Identity } from "./request-key.js";

type Body = Pick<Recording["response"], "json" | "lines" | "base64">;

/**
 * Stores the reply as JSON if printing that JSON gives the same bytes back, because a diff then shows it field by
 * field. Otherwise it is stored as lines.
 */
function encodeText(text: string): Body {
  const json = parseJson(text);
  return isRecord(json) && JSON.stringify(json) === text ? { json } : { lines: text.split(/(?<=\n)/) };
}

const storedText = ({ json, lines, base64 }: Body): string => base64 ?? lines?.join("") ?? JSON.stringify(json);

export function bytesOf(body: Body): Uint8Array<ArrayBuffer> {
  return body.base64 === undefined ? new TextEncoder().encode(storedText(body)) : fromBase64(body.base64);
}

/** Gives the file's text, or `undefined` for a reply that should be text and is not UTF-8. */
export function formatRecording(identity: Identity, reply: Reply, response: Response): string | undefined {
  const { key, provider, seed, status, request, credentials } = identity;
  const isBinary = reply.bytes[0] === 0;
  const text = isBinary ? toBase64(reply.bytes) : exactText(reply.bytes);
  if (text === undefined) return undefined;
  const body = isBinary ? { base64: text } : encodeText(withoutEchoes(text, credentials));
  const recording: Recording = {
    format: 1,
    key,
    provider,
    seed,
    status,
    model: reply.model ?? null,
    fingerprint: reply.fingerprint ?? null,
    reply_sha256: hexDigest(storedText(body)),
    request,
    response: { status: response.status, content_type: response.headers.get("content-type"), ...body },
  };
  return `${JSON.stringify(recording, null, 2)}\n`;
}

export function damaged(path: string, cause: string): SeedingError {
  const fix = "Restore it, or delete it to record it again.";
  return new SeedingError("damaged-recording", `The recording ${path} is damaged: ${cause}. ${fix}`);
}

export const isStorableStatus = (status: unknown): boolean => /^20[0-3]$/.test(JSON.stringify(status));

function isReplayable(response: unknown): boolean {
  if (!isRecord(response)) return false;
  const { status, content_type, json, lines, base64 } = response;
  const hasLines = Array.isArray(lines) && lines.every((line) => typeof line === "string");
  const hasBase64 = typeof base64 === "string" && base64.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(base64);
  return (
    isStorableStatus(status) &&
    (content_type === null || (typeof content_type === "string" && /^[ -~]*$/.test(content_type))) &&
    [json, lines, base64].filter((body) => body !== undefined).length === 1 &&
    (isRecord(json) || hasLines || hasBase64)
  );
}

/** `undefined` only when there is no such file. */
export function readRecording(disk: Disk, path: string, key: string): Recording | undefined {
  const bytes = disk.read(path);
  if (bytes === undefined) return undefined;
  if (bytes === "dangling") throw damaged(path, "it is a link to a file that does not exist");
  const text = exactText(bytes);
  if (text === undefined) throw damaged(path, "it is not UTF-8");
  const recording = parseJson(text.replace(/^\ufeff/, ""));
  if (!isRecord(recording) || !("format" in recording)) throw damaged(path, "it is not a JSON object with a format");
  checkFormat(recording.format, `recording ${path}`);
  if (recording.key !== key)
    throw damaged(path, "its key does not match its file name, so it belongs to another request");
  if (!isReplayable(recording.response)) throw damaged(path, "its response lacks a status, a content type or a body");
  const { reply_sha256, response } = recording as unknown as Recording;
  if (reply_sha256 !== undefined && reply_sha256 !== hexDigest(storedText(response))) {
    throw damaged(path, "its reply has changed since it was recorded (to keep an edit, remove reply_sha256)");
  }
  return recording as unknown as Recording;
}
