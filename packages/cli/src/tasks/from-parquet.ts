import { isUtf8 } from "node:buffer";
import { InputError } from "@seedpath/audit/internal";
import {
  type AsyncBuffer,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type RowGroup,
  type SchemaTree,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { checkTaskCount, MAX_PARQUET_BYTES } from "../limits.js";
import { isNeeded } from "./fields.js";
import { NULL, type Reading, type Scalar, type Task, type Tasks, type Value } from "./task.js";

/** The library's own decoder would replace bytes that are not UTF-8, and so change an id. */
function textOrBytes(bytes: Uint8Array): string | Uint8Array {
  return isUtf8(bytes) ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString() : bytes;
}

const parsers = { stringFromBytes: textOrBytes, jsonFromBytes: textOrBytes };

function numberOf(data: number | bigint, { element }: Partial<SchemaTree> = {}): Scalar {
  const text = String(data);
  if (element?.type === "DOUBLE" || element?.type === "FLOAT" || element?.logical_type?.type === "FLOAT16") {
    return { kind: "scalar", text: Number.isInteger(data) ? `${text}.0` : text, isId: false, data };
  }
  // The library rounds a decimal to a double, so only a small whole one is exact.
  const isId = typeof data === "bigint" || (Number.isSafeInteger(data) && !element?.scale);
  const isRounded = !isId && element?.converted_type === "DECIMAL";
  return {
    kind: "scalar",
    text: isRounded ? `a decimal near ${text}` : text,
    isId,
    data: isRounded ? undefined : data,
  };
}

/** `type` is known for a column and for the members of its structs. */
function toValue(data: unknown, type?: SchemaTree): Value {
  if (typeof data === "string") return data;
  if (data === null || data === undefined) return NULL;
  if (typeof data === "number" || typeof data === "bigint") return numberOf(data, type);
  if (data instanceof Uint8Array)
    return { kind: "scalar", text: `the bytes ${Buffer.from(data).toString("hex")}`, isId: false, data };
  if (typeof data !== "object" || data instanceof Date)
    return { kind: "scalar", text: JSON.stringify(data), isId: false, data };
  if (Array.isArray(data)) return { kind: "list", items: () => data.map((item) => ({ value: toValue(item) })) };
  const typeOf = (name: string): SchemaTree | undefined => type?.children.find(({ element }) => element.name === name);
  const values = Object.entries(data).map(([name, child]) => toValue(child, typeOf(name)));
  return { kind: "fields", names: Object.keys(data), values };
}

const damaged = (cause: string): InputError =>
  new InputError(`this Parquet file is cut off or damaged, or has a feature that we do not read (${cause}).`);

const refuse = (error: Error): never => {
  throw damaged(error.message);
};

function checkSize(group: RowGroup, columns: string[]): void {
  let bytes = 0;
  for (const { meta_data: chunk } of group.columns) {
    if (!chunk || !columns.includes(chunk.path_in_schema[0] as string)) continue;
    // A run of equal values takes almost no room in the file, but takes 8 bytes for each value in memory.
    bytes += Number(chunk.total_uncompressed_size) + 8 * Number(chunk.num_values);
  }
  if (bytes <= MAX_PARQUET_BYTES) return;
  const fix = "Write the file with smaller row groups.";
  throw new InputError(`a row group's columns hold more than the limit of ${MAX_PARQUET_BYTES} bytes. ${fix}`);
}

function tasksOfColumns(file: AsyncBuffer, metadata: FileMetaData, all: SchemaTree[], wanted: SchemaTree[]): Tasks {
  const names = all.map(({ element }) => element.name);
  const columns = wanted.map(({ element }) => element.name);
  const positions = all.map((type) => wanted.indexOf(type));
  function* tasksOf(rows: unknown[][], rowStart: number): Iterable<Task> {
    for (const [index, row] of rows.entries()) {
      const values = positions.map((position) => toValue(row[position], wanted[position]));
      yield { at: rowStart + index + 1, value: { kind: "fields", names, values } };
    }
  }
  async function* batches(): AsyncIterable<Iterable<Task>> {
    // The names of the columns are enough to say that none of them is the id.
    if (wanted.length === 0) return yield tasksOf([[]], 0);
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      checkSize(group, columns);
      const rowEnd = rowStart + Number(group.num_rows);
      let rows: unknown[][] = [];
      const onComplete = (read: unknown[][]): void => {
        rows = read;
      };
      await parquetRead({ file, metadata, columns, rowStart, rowEnd, compressors, parsers, onComplete }).catch(refuse);
      yield tasksOf(rows, rowStart);
      rowStart += rows.length;
    }
    if (rowStart !== Number(metadata.num_rows)) throw damaged(`it has ${rowStart} of its ${metadata.num_rows} rows`);
  }
  return { unit: "row", batches: batches() };
}

/** `isSmall` lets a file without an id be read in full, so that the error can recommend some of its fields. */
export async function tasksFromParquet(file: AsyncBuffer, isSmall: boolean, reading: Reading): Promise<Tasks> {
  const metadata = await parquetMetadataAsync(file).catch(refuse);
  checkTaskCount(metadata.num_rows);
  const all = parquetSchema(metadata).children;
  const inFull = (): Tasks => tasksOfColumns(file, metadata, all, all);
  const wanted = all.filter(({ element }) => isNeeded(element.name, reading));
  if (wanted.length === all.length || (wanted.length === 0 && isSmall)) return inFull();
  return { ...tasksOfColumns(file, metadata, all, wanted), inFull };
}
