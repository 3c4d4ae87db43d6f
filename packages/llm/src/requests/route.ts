// Which row of the provider table a request's path belongs to.
import { SeedingError } from "@seedpath/core";
import { providerTable } from "@seedpath/spec/provider-table";
import type { Provider } from "@seedpath/spec/types/providers";
import { globSource } from "../json/patterns.js";
import { namesOtherJob } from "../protocols/protocols.js";

export interface Route {
  /** The entry of the row's `paths` that the path ends in. */
  ending: string;
  row: Provider;
  /** `own` is the fetch's provider, `related` a row that it also serves, and `foreign` any other vendor's endpoint. */
  kind: "own" | "related" | "foreign";
}

interface Candidate extends Route {
  matches(path: string): boolean;
}

function candidatesOf(rows: Provider[], kind: Route["kind"]): Candidate[] {
  return rows.flatMap((row) =>
    row.paths.map((ending): Candidate => {
      const pattern = ending.includes("*") ? new RegExp(`${globSource(ending, "[^/]*")}$`) : undefined;
      return { ending, row, kind, matches: (path) => (pattern ? pattern.test(path) : path.endsWith(ending)) };
    }),
  );
}

const candidatesByProvider = new WeakMap<Provider, Candidate[]>();

/**
 * The longest ending comes first, so that `/chat/completions` is not mistaken for `/completions`. Rows that appear in
 * another row's `also_serves` have paths such as `/conversations`, which other services use too, so they are never
 * treated as foreign.
 */
function candidatesFor(provider: Provider): Candidate[] {
  const related = providerTable.filter(
    ({ id, serves_any_vendor }) => serves_any_vendor || provider.also_serves?.includes(id),
  );
  const served = new Set(providerTable.flatMap(({ also_serves = [] }) => also_serves));
  const foreign = providerTable.filter(({ id }) => !served.has(id));
  const all = [
    ...candidatesOf([provider], "own"),
    ...candidatesOf(related, "related"),
    ...candidatesOf(foreign, "foreign"),
  ];
  const byEnding = new Map(all.toReversed().map((candidate) => [candidate.ending, candidate]));
  return [...byEnding.values()].sort((a, b) => b.ending.length - a.ending.length);
}

/** `undefined` for a path that is no known generation call. */
export function findRoute(provider: Provider, pathname: string): Route | undefined {
  if (!candidatesByProvider.has(provider)) candidatesByProvider.set(provider, candidatesFor(provider));
  const path = pathname.replace(/\/$/, "").replace(/%3a/gi, ":");
  const route = candidatesByProvider.get(provider)?.find(({ matches }) => matches(path));
  // Vertex counts Claude's tokens at the path of a model that is named `count-tokens`.
  return route?.ending.includes("*") && namesOtherJob(path) ? undefined : route;
}

export function wrongEndpoint({ ending, row }: Route, provider: Provider): SeedingError {
  const cause = `A call to ${ending} went through a fetch for ${provider.id}, which serves ${provider.paths.join(", ")}`;
  const fix = `Call one of those paths, or set the option provider to this call's endpoint, such as ${row.id}.`;
  return new SeedingError("wrong-endpoint", `${cause}, so its seed would be lost. ${fix}`);
}
