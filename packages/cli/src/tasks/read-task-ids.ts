import { stat } from "node:fs/promises";
import { type ByteChunks, blameFile, bytesOf, InputError, peek, peekBytes, textOf } from "@seedpath/audit/internal";
import { SeedingError } from "@seedpath/core";
import type { AsyncBuffer } from "hyparquet";
import { sourceOf } from "../files/source.js";
import { MAX_PARQUET_BYTES } from "../limits.js";
import { adviceFor, NoUsableId } from "./advice.js";
import { collectIds } from "./collect.js";
import { checkFlagsApply, checkIsNoStandIn, formatByName, formatOfText } from "./format.js";
import { tasksFromJson } from "./from-json.js";
import { tasksFromList } from "./from-list.js";
import { tasksFromTable } from "./from-table.js";
import { warnOfSuspectIds } from "./suspect-ids.js";
import { SAMPLE_LENGTH } from "./table-layout.js";
import type { Reading, TaskFileOptions, Tasks } from "./task.js";

/** A file shorter than this stays in memory, so that the flags that an error recommends can be tried on it first. */
const SMALL_FILE_BYTES = 8 * 2 ** 20;

/**
 * Parquet's magic bytes, followed by the first byte of a page's header or of the footer. Without that byte, the text
 * could be an id.
 */
const PARQUET_START = "PAR1\x15";

interface TaskFile {
  path: string;
  /** The first bytes, after decompression. */
  start: Buffer;
  isSmall: boolean;
  /** All the bytes. Those of a small file can be read again. */
  bytes: ByteChunks | Buffer[];
}

/** Parquet is read from its end, so one that comes through a pipe or gzip must be held whole. */
async function seekable({ path, isSmall, bytes }: TaskFile): Promise<AsyncBuffer> {
  if (!isSmall && path !== "-" && (await stat(path)).isFile()) {
    const file = await (await import("hyparquet")).asyncBufferFromFile(path);
    if (Buffer.from(await file.slice(0, PARQUET_START.length)).toString() === PARQUET_START) return file;
  }
  const [whole] = await peekBytes(bytesOf(bytes), MAX_PARQUET_BYTES + 1);
  if (whole.length > MAX_PARQUET_BYTES) {
    const fix = "Save it as an uncompressed file, and pass that file's name.";
    throw new InputError(`Parquet from a pipe or gzip is longer than the limit of ${MAX_PARQUET_BYTES} bytes. ${fix}`);
  }
  return { byteLength: whole.length, slice: (from, to) => new Uint8Array(whole.subarray(from, to)).buffer };
}

async function tasksIn(file: TaskFile, reading: Reading): Promise<Tasks> {
  if (file.start.toString("latin1", 0, PARQUET_START.length) === PARQUET_START) {
    checkFlagsApply("parquet", reading);
    return (await import("./from-parquet.js")).tasksFromParquet(await seekable(file), file.isSmall, reading);
  }
  const [start, text] = await peek(textOf(file.bytes), SAMPLE_LENGTH);
  checkIsNoStandIn(start);
  const format = formatOfText(start, formatByName(file.path), reading);
  checkFlagsApply(format, reading);
  switch (format) {
    case "json":
    case "jsonl":
      return tasksFromJson(text, start, { ...reading, format });
    case "csv":
    case "tsv":
      return tasksFromTable(text, start, { ...reading, format });
    case "yaml":
      return (await import("./from-yaml.js")).tasksFromYaml(text, reading);
    case "lines":
      return tasksFromList(text, start, reading);
    case "parquet":
      throw new InputError("it is text, and not Parquet. If it holds tasks, name its format with --format.");
  }
}

async function canRead(file: TaskFile, options: TaskFileOptions): Promise<boolean> {
  const reading = { ...options, warn() {} };
  try {
    await collectIds(await tasksIn(file, reading), reading, () => {});
    return true;
  } catch (error) {
    if (error instanceof SeedingError) return false;
    throw error;
  }
}

/** The readers look at whole pieces of text when they choose a format, so the pieces stay as short as a stream's. */
const inPieces = (bytes: Buffer): Buffer[] =>
  Array.from({ length: Math.ceil(bytes.length / SAMPLE_LENGTH) }, (_, index) =>
    bytes.subarray(index * SAMPLE_LENGTH, (index + 1) * SAMPLE_LENGTH),
  );

async function idsIn(path: string, reading: Reading, onCount: (count: number) => void): Promise<string[]> {
  const [start, bytes] = await peekBytes(bytesOf(sourceOf(path)), SMALL_FILE_BYTES);
  const isSmall = start.length < SMALL_FILE_BYTES;
  const file: TaskFile = { path, start, isSmall, bytes: isSmall ? inPieces(start) : bytes };
  try {
    return await collectIds(await tasksIn(file, reading), reading, onCount);
  } catch (error) {
    if (!(error instanceof NoUsableId)) throw error;
    const advice = await adviceFor(error, reading, isSmall ? (options) => canRead(file, options) : undefined);
    throw new InputError(`${error.message} ${advice}`);
  }
}

/** The ids of a task file in its own order, as text, each checked and all distinct. */
export async function readTaskIds(
  path: string,
  options: TaskFileOptions,
  onCount: (count: number) => void,
  onWarning: (message: string) => void = () => {},
): Promise<string[]> {
  const warned = new Set<string>();
  function warn(kind: string, message: string): void {
    if (!warned.has(kind)) onWarning(message);
    warned.add(kind);
  }
  const reading = { ...options, warn };
  const ids = await idsIn(path, reading, onCount).catch((error: unknown) => {
    throw blameFile(sourceOf(path), error);
  });
  warnOfSuspectIds(ids, reading);
  return options.idPrefix ? ids.map((id) => options.idPrefix + id) : ids;
}
