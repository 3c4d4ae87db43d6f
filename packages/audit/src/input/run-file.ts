// A file of JSON Lines whose first line has been looked at, since a stream can be read only once.
import { startsLikeCall } from "@seedpath/llm/internal";
import { blameFile, checkSource, type Line, lineBatches, type Source, textOf } from "./text.js";

export interface RunFile {
  source: Source;
  isEmpty: boolean;
  isCallLog: boolean;
  /** Calls `read` on each line and yields the results in batches. The file's name is added to any error. */
  read<Item>(read: (line: Line) => Item): AsyncIterable<Item[]>;
  /** Closes a file that will not be read after all. */
  close(): Promise<unknown>;
}

export async function openRunFile(source: Source): Promise<RunFile> {
  checkSource(source);
  const batches = lineBatches(textOf(source))[Symbol.asyncIterator]();
  const blame = (error: unknown): never => {
    throw blameFile(source, error);
  };
  let first = await batches.next().catch(blame);
  while (!first.done && first.value.length === 0) first = await batches.next().catch(blame);
  const start: Line[] = first.value ?? [];
  const close = async (): Promise<unknown> => batches.return?.();
  return {
    source,
    isEmpty: start.length === 0,
    isCallLog: start[0] !== undefined && startsLikeCall(start[0].text),
    async *read(read) {
      try {
        yield start.map(read);
        for await (const lines of { [Symbol.asyncIterator]: () => batches }) yield lines.map(read);
      } catch (error) {
        blame(error);
      } finally {
        await close();
      }
    },
    close,
  };
}
