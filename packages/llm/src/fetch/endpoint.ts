import { SeedingError } from "@seedpath/core";
import { providerTable } from "@seedpath/spec/provider-table";
import type { Provider } from "@seedpath/spec/types/providers";

let knownEndings: string[] | undefined;

/** The longest known ending of a generation call's path, so that `/chat/completions` is not taken for `/completions`. */
export function generationEnding(pathname: string, provider: Provider): string | undefined {
  knownEndings ??= [...new Set(providerTable.flatMap(({ paths }) => paths))];
  const path = pathname.replace(/\/$/, "").replace(/%3a/gi, ":");
  const matches = [...provider.paths, ...knownEndings].filter((ending) => path.endsWith(ending));
  return matches.sort((a, b) => b.length - a.length)[0];
}

export function wrongEndpoint(ending: string, provider: Provider): SeedingError {
  const owner = providerTable.find(({ paths }) => paths.includes(ending));
  const cause = `A call to ${ending} went through a fetch for ${provider.id}, which serves ${provider.paths.join(", ")}`;
  const mend = `Make the call that ${provider.id} names, or name this call's endpoint, such as ${owner?.id}.`;
  return new SeedingError("wrong-endpoint", `${cause}, so its seed would be lost. ${mend}`);
}
