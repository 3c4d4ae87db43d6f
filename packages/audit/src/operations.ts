// The conformance operations of the `manifest` profile. This package reads manifests, and `core` does the rest.
import { storing } from "@seedpath/core/operations";
import { readRows, type SeedRow } from "./index.js";

function encodeRow({ scheme, global_seed, task_id, rep_index, seeds }: SeedRow): object {
  const byPath = (constant: boolean): object =>
    Object.fromEntries(
      seeds.filter((each) => each.constant === constant).map(({ path, seed }) => [path, String(seed)]),
    );
  const repetition = rep_index === null ? null : String(rep_index);
  return { scheme, global_seed, task: task_id, repetition, seeds: byPath(false), constant_seeds: byPath(true) };
}

async function readManifest({ text }: { text: string }): Promise<object[]> {
  const rows: object[] = [];
  for await (const row of readRows([text])) rows.push(encodeRow(row));
  return rows;
}

export const profiles = { manifest: { ...storing, read_manifest: readManifest } };
