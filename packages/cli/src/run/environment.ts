import type { Provider } from "@seedpath/llm";
import { REPLACES_SEEDS_VARIABLE } from "@seedpath/llm/internal";

const URL_VARIABLE = "SEEDPATH_BASE_URL";

export const urlVariables = ({ url_variables = [] }: Provider): string[] => [URL_VARIABLE, ...url_variables];

/** This process's environment, with the proxy's address wherever the provider's SDKs look for one. */
export function environmentFor(provider: Provider, url: string, replacesSeeds: boolean): NodeJS.ProcessEnv {
  const env = { ...process.env };
  for (const name of urlVariables(provider)) env[name] = url;
  if (replacesSeeds) env[REPLACES_SEEDS_VARIABLE] = "1";
  // Many clients would otherwise send even a request for a loopback address to the network's own proxy.
  if (Object.keys(env).some((name) => /^(http|all)_proxy$/i.test(name))) {
    const exempt = env.no_proxy || env.NO_PROXY;
    env.no_proxy = exempt === "*" ? exempt : [exempt, "127.0.0.1"].filter(Boolean).join(",");
    env.NO_PROXY = env.no_proxy;
  }
  return env;
}
