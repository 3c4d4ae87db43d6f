import { hash, randomUUID } from "node:crypto";
import { linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SeedingError } from "@seedpath/core";
import { checkFormat, isRecord } from "@seedpath/core/internal";
import type { Recording } from "@seedpath/spec/types/recording";
import { parseJson } from "../fields.js";

export const errorCode = (error: unknown): unknown => (error as { code?: unknown }).code;

export const claimPath = (path: string): string => `${path}.claim`;

/** As JSON where printing that gives the same bytes back, because a diff then shows it member by member. */
export function encodeBody(text: string): Pick<Recording["response"], "json" | "lines"> {
  const json = parseJson(text);
  return isRecord(json) && JSON.stringify(json) === text ? { json } : { lines: text.split(/(?<=\n)/) };
}

export const decodeBody = ({ json, lines }: Recording["response"]): string => lines?.join("") ?? JSON.stringify(json);

export function damaged(path: string, cause: string): SeedingError {
  const mend = "Restore it, or delete it to record it again.";
  return new SeedingError("damaged-recording", `The recording ${path} is damaged: ${cause}. ${mend}`);
}

function isReplayable(response: unknown): boolean {
  if (!isRecord(response)) return false;
  const { status, content_type, json, lines } = response;
  const hasLines = Array.isArray(lines) && lines.every((line) => typeof line === "string");
  return (
    /^20[0-3]$/.test(JSON.stringify(status)) &&
    (content_type === null || (typeof content_type === "string" && /^[ -~]*$/.test(content_type))) &&
    (lines === undefined ? isRecord(json) : hasLines && json === undefined)
  );
}

/** `undefined` only when there is no such file. */
export function readRecording(path: string, key: string): Recording | undefined {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw errorCode(error) === "ERR_ENCODING_INVALID_ENCODED_DATA" ? damaged(path, "it is not UTF-8") : error;
  }
  const recording = parseJson(text);
  if (!isRecord(recording) || !("format" in recording)) throw damaged(path, "it is not a JSON object with a format");
  checkFormat(recording.format, `recording ${path}`);
  if (recording.key !== key) throw damaged(path, "its key is not its name, so it belongs to another request");
  if (!isReplayable(recording.response)) throw damaged(path, "its response lacks a status, a content type or a body");
  const { reply_sha256, response } = recording as unknown as Recording;
  if (reply_sha256 !== undefined && reply_sha256 !== hash("sha256", decodeBody(response))) {
    throw damaged(path, "its reply has changed since it was recorded (to keep an edit, remove reply_sha256)");
  }
  return recording as unknown as Recording;
}

/** Writes the whole file or nothing. Without `replace` it gives false if the file exists, which a rename cannot do. */
export function writeRecording(path: string, recording: Recording, replace: boolean): boolean {
  // Inside the claim, so that a killed worker's draft goes when its claim does.
  const draft = join(claimPath(path), randomUUID());
  try {
    mkdirSync(claimPath(path), { recursive: true });
    writeFileSync(draft, `${JSON.stringify(recording, null, 2)}\n`, { flush: true });
    (replace ? renameSync : linkSync)(draft, path);
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
