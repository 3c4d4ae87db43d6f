// Amazon's binary event stream, as Smithy's specification of it describes. A message is its total length, the length of
// its headers and a CRC-32 of those two, then the headers, the payload, and a CRC-32 of all that came before.
// Amazon's own decoder would add its whole SDK core to every install, so the tests hold this one to it instead.
import { fromBase64, joinBytes } from "../json/bytes.js";
import { parseJson, readText } from "../json/fields.js";
import type { Frame, Framer } from "./frames.js";

const PRELUDE_BYTES = 12;
const CHECKSUM_BYTES = 4;
/** The size of a header's value by its type. Types 6 and 7 are bytes and text, which state their own length. */
const VALUE_BYTES = [0, 0, 1, 2, 4, 8, undefined, undefined, 8, 16];

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

function checkSum(message: Uint8Array, length: number): void {
  if (crc32(message.subarray(0, length)) !== viewOf(message).getUint32(length)) throw new RangeError("a bad checksum");
}

function headersOf(bytes: Uint8Array): Map<string, string> {
  const view = viewOf(bytes);
  const headers = new Map<string, string>();
  for (let at = 0; at < bytes.length; ) {
    const typeAt = at + 1 + view.getUint8(at);
    const fixedSize = VALUE_BYTES[view.getUint8(typeAt)];
    const start = typeAt + (fixedSize === undefined ? 3 : 1);
    const end = start + (fixedSize ?? view.getUint16(typeAt + 1));
    headers.set(textOf(bytes.subarray(at + 1, typeAt)), textOf(bytes.subarray(start, end)));
    at = end;
  }
  return headers;
}

function frameOf(message: Uint8Array): Frame {
  checkSum(message, message.length - CHECKSUM_BYTES);
  const payloadStart = PRELUDE_BYTES + viewOf(message).getUint32(4);
  const headers = headersOf(message.subarray(PRELUDE_BYTES, payloadStart));
  const data = textOf(message.subarray(payloadStart, -CHECKSUM_BYTES));
  if (headers.get(":message-type") !== "event") return { name: "error", data };
  // `invoke-with-response-stream` wraps each of the model's own events in base64.
  const wrapped = headers.get(":event-type") === "chunk" ? readText(parseJson(data), "bytes") : undefined;
  return { data: wrapped === undefined ? data : textOf(fromBase64(wrapped)) };
}

export function awsEvents(emit: (frame: Frame) => void): Framer {
  let waiting: Uint8Array[] = [];
  let size = 0;
  let needed = PRELUDE_BYTES;
  function readMessages(): void {
    let bytes: Uint8Array = joinBytes(waiting);
    for (needed = PRELUDE_BYTES; bytes.length >= PRELUDE_BYTES; needed = PRELUDE_BYTES) {
      checkSum(bytes, PRELUDE_BYTES - CHECKSUM_BYTES);
      needed = Math.max(viewOf(bytes).getUint32(0), PRELUDE_BYTES + CHECKSUM_BYTES);
      if (bytes.length < needed) break;
      emit(frameOf(bytes.subarray(0, needed)));
      bytes = bytes.subarray(needed);
    }
    waiting = [bytes];
    size = bytes.length;
  }
  return {
    push(bytes) {
      waiting.push(bytes);
      size += bytes.length;
      try {
        if (size >= needed) readMessages();
      } catch {
        // After a damaged message, there is no way to find where the next one starts.
        needed = Number.POSITIVE_INFINITY;
        emit({ name: "error", data: "" });
      }
    },
    end() {
      if (size > 0) emit({ name: "error", data: "" });
    },
  };
}
