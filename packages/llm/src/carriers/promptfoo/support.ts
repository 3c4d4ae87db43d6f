// Whether a provider of promptfoo sends a seed, and to which endpoint.
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import { type PromptfooRow, promptfooTable } from "@seedpath/spec/promptfoo-table";
import type { Provider } from "@seedpath/spec/types/providers";
import { findProvider } from "../../requests/providers.js";
import { warnOnConsole } from "../../requests/warnings.js";
import type { HostProvider } from "./host.js";
import type { Settings } from "./settings.js";

export interface Support {
  row: PromptfooRow;
  endpoint: Provider;
}

const rowsFor = (id: string): PromptfooRow[] => promptfooTable.filter(({ prefix }) => id.startsWith(prefix));

function goWithoutSeed({ onUnsupported }: Settings, cause: string, fix: string): undefined {
  if (onUnsupported === "error") {
    const message = `${cause}. ${fix}, or set onUnsupported to "warn" or "omit" to run without a seed.`;
    throw new SeedingError("seed-unsupported", message);
  }
  if (onUnsupported === "warn") warnOnConsole({ code: "seed-omitted", message: `${cause}, so none is sent.` });
}

/** Stops a run before its first test when the id alone shows that no seed could be sent. */
export function checkPrefix(settings: Settings): void {
  const { id } = settings.wrapped;
  if (rowsFor(id).length > 0) return;
  const prefixes = [...new Set(promptfooTable.map(({ prefix }) => describe(prefix)))].join(", ");
  const cause = `promptfoo's provider ${describe(id)} is not known to send a seed`;
  goWithoutSeed(settings, cause, `Wrap one whose id starts with one of ${prefixes}`);
}

function checkFits(endpoint: Provider, usual: Provider, id: string): void {
  if (endpoint.wire_field === usual.wire_field && endpoint.paths.some((path) => usual.paths.includes(path))) return;
  const sends = `${describe(id)} sends ${usual.wire_field} to ${usual.paths.join(" or ")}`;
  const reads = `${endpoint.id} reads ${endpoint.wire_field} at ${endpoint.paths.join(" or ")}`;
  const fix = "Wrap promptfoo's provider for that endpoint, or name another endpoint.";
  throw new SeedingError("wrong-endpoint", `${sends}, and ${reads}, so the seed would be lost. ${fix}`);
}

/** `undefined` when no seed can be sent and `onUnsupported` allows that. */
export function findSupport(settings: Settings, provider: HostProvider): Support | undefined {
  const { id } = settings.wrapped;
  const rows = rowsFor(id);
  // `checkPrefix` has reported this case.
  if (rows.length === 0) return undefined;
  const loaded = provider.constructor.name;
  const row = rows.find((candidate) => candidate.class === loaded);
  if (row === undefined) {
    const cause = `promptfoo serves ${describe(id)} with its ${loaded}, which is not known to send a seed`;
    return goWithoutSeed(settings, cause, "Name the chat API in the id, as in openai:chat:MODEL");
  }
  const usual = findProvider(row.endpoint);
  if (settings.endpoint === undefined && row.host !== undefined) {
    // Several servers accept this protocol but silently ignore its seed.
    const { hostname } = new URL(String(provider.getApiUrl?.()));
    const cause = `${describe(id)} calls ${hostname}, which is not known to read a seed`;
    const fix = "Name the server in the option endpoint, such as vllm or openai-compatible";
    if (hostname !== row.host) return goWithoutSeed(settings, cause, fix);
  }
  const endpoint = settings.endpoint ?? usual;
  if (endpoint.wire_field === null) {
    return goWithoutSeed(settings, `${endpoint.id} takes no seed`, "Choose an endpoint that takes a seed");
  }
  checkFits(endpoint, usual, id);
  return { row, endpoint };
}
