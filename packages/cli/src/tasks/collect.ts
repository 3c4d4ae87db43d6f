// The ids of all the tasks of a file, each checked and all distinct.
import { counted, InputError, MAX_NAME_LENGTH, quoted } from "@seedpath/audit/internal";
import { SeedingError } from "@seedpath/core";
import { checkTaskCount } from "../limits.js";
import { NoUsableId } from "./advice.js";
import { MissingField, namedPaths } from "./fields.js";
import { EmptyId, fingerprintOf, idRule } from "./id-rule.js";
import type { Reading, Tasks, Value } from "./task.js";

function checkId(id: string, { idPrefix = "" }: Reading): string {
  const length = idPrefix.length + id.length;
  if (id.trim() === "") throw new EmptyId("the id is empty.");
  if (length > MAX_NAME_LENGTH) {
    throw new InputError(`the id has ${length} characters; the limit is ${MAX_NAME_LENGTH}.`);
  }
  if (!id.isWellFormed()) throw new InputError(`the id ${quoted(id)} holds a lone surrogate, which has no UTF-8 form.`);
  return id;
}

export async function collectIds(tasks: Tasks, reading: Reading, onCount: (count: number) => void): Promise<string[]> {
  const { unit } = tasks;
  const idOf = idRule(reading, tasks.isUnquoted === true);
  const placeById = new Map<string, number>();
  const fingerprintById = new Map<string, string>();
  let count = 0;
  let firstRepeat: string | undefined;

  function add(task: Value, at: number): void {
    const id = checkId(idOf(task), reading);
    const earlier = placeById.get(id);
    if (earlier === undefined) {
      // This is a copy, because a slice would keep its whole line, prompt and all, in memory.
      placeById.set(Buffer.from(id).toString(), at);
      if (reading.idFrom) fingerprintById.set(id, fingerprintOf(task));
    } else if (!reading.idFrom) {
      throw new InputError(
        `duplicate id ${quoted(id)}, first seen on ${unit} ${earlier}. Both would get the same seeds.`,
      );
    } else if (fingerprintById.get(id) === fingerprintOf(task)) {
      firstRepeat ??= `${unit} ${at} repeats ${unit} ${earlier}`;
    } else {
      throw new InputError(
        `this task differs from that of ${unit} ${earlier}, but not in the fields of --id-from. Both would get the same seeds.`,
      );
    }
  }

  for await (const batch of tasks.batches) {
    for (const { value, at = count + 1 } of batch) {
      checkTaskCount(++count);
      try {
        add(value, at);
      } catch (error) {
        if (!(error instanceof SeedingError)) throw error;
        const message = `${unit} ${at}: ${error.message}`;
        // If the file has ids of its own, the user should fix a bad one. Recommending other flags would only hide it.
        const isChoice = namedPaths(reading) !== undefined || (count === 1 && error instanceof MissingField);
        throw isChoice && !(error instanceof EmptyId) ? new NoUsableId(message, value) : new InputError(message);
      }
      onCount(count);
    }
  }
  if (count === 0) throw new InputError("there are no tasks in it.");
  if (firstRepeat !== undefined) {
    if (tasks.inFull) return collectIds(tasks.inFull(), reading, onCount);
    const repeats = counted(count - placeById.size, "row");
    reading.warn("repeats", `Identical rows count as one task, which leaves out ${repeats}: ${firstRepeat}.`);
  }
  return [...placeById.keys()];
}
