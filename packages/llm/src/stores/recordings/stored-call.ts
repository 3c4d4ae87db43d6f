// Reads recordings outside a run, for comparing and pruning them.
import { providerTable } from "@seedpath/spec/provider-table";
import type { Provider } from "@seedpath/spec/types/providers";
import type { Recording } from "@seedpath/spec/types/recording";
import { openDisk } from "#disk";
import { namesOtherJob, protocolFor, protocolOfOtherJob } from "../../protocols/protocols.js";
import { readReply } from "../../protocols/reply-reader.js";
import { digestOf } from "../../protocols/said.js";
import { findRoute } from "../../requests/route.js";
import { bytesOf, readRecording } from "./file.js";

export interface StoredCall {
  request: Recording["request"];
  /** False for embeddings and the like, which no call log lists. */
  isLogged: boolean;
  /** What the reply says, by its place in the reply, and the digest that a call log has of that. */
  readReply(): { said: Record<string, string>; digest: string };
}

/** `undefined` when the folder has no such recording. A damaged one is refused. */
export function readStoredCall(folder: string, key: string): StoredCall | undefined {
  const disk = openDisk();
  const recording = readRecording(disk, disk.join(folder, `${key}.json`), key);
  if (!recording) return undefined;
  const { provider, request, response } = recording;
  const path = String(request?.path);
  // A provider that the user defined is not in the table, but its path usually has the same ending as one that is.
  const row = providerTable.find(({ id }) => id === provider) ?? (providerTable[0] as Provider);
  const route = findRoute(row, path);
  return {
    request,
    isLogged: route !== undefined || !namesOtherJob(path),
    readReply() {
      const protocol = route ? protocolFor(route.row, route.ending, path) : protocolOfOtherJob(path);
      const expected = { protocol, request: request?.body, wantsStream: false, fingerprintField: null };
      const { said = new Map() } = readReply(bytesOf(response), { ...expected, wantsDigest: true });
      return { said: Object.fromEntries(said), digest: digestOf(said) };
    },
  };
}
