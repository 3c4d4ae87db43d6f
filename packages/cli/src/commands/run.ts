import { InputError } from "@seedpath/audit/internal";
import { DefaultSeedGenerator, type GlobalSeed, type Scheme, SeedingError } from "@seedpath/core";
import { CallLog, defineProvider, type ProviderId, type RecordingMode, Recordings } from "@seedpath/llm";
import { MAX_BODY_BYTES, startProxy } from "@seedpath/llm/internal/proxy";
import { type Command, InvalidArgumentError, Option } from "commander";
import { EXIT_CHECK_FAILED } from "../exit.js";
import { checkArgument } from "../limits.js";
import { collect, schemeOption, seedOption, wholeNumber } from "../options.js";
import { endAs, runChild } from "../run/child.js";
import { environmentFor, urlVariables } from "../run/environment.js";
import { Summary, withFlags } from "../run/summary.js";
import { printError, printNote } from "../terminal.js";

interface RunFlags {
  seed: GlobalSeed;
  scheme: Scheme;
  provider: ProviderId;
  baseUrl: string;
  repetition: number;
  name: string;
  replaceSeeds?: true;
  onUnsupported?: "error" | "warn" | "omit";
  log?: string;
  port?: number;
  recordings?: string;
  mode?: RecordingMode;
  calls?: "generation" | "all";
  ignore?: string[];
  ignorePattern?: RegExp[];
}

function recordingsOf({ recordings, mode, calls, ignore = [], ignorePattern = [] }: RunFlags): Recordings | undefined {
  const ignored = [...ignore, ...ignorePattern];
  if (recordings !== undefined) return new Recordings(recordings, { mode, calls, ignore: ignored });
  // Without this, a run that was meant as a replay would call the server.
  if (mode !== undefined || calls !== undefined) throw new InputError("--mode and --calls need --recordings FOLDER.");
  // What is ignored also affects a call's task and sample index, so it applies even without a folder of recordings.
  return ignored.length > 0 ? new Recordings(".", { mode: "off", ignore: ignored }) : undefined;
}

async function run(command: [string, ...string[]], flags: RunFlags): Promise<void> {
  const { seed: globalSeed, scheme, repetition: repIndex, baseUrl, port = 0, replaceSeeds = false } = flags;
  const provider = defineProvider(flags.provider, {});
  const summary = new Summary();
  const proxy = await startProxy({
    provider,
    baseUrl,
    port,
    seeds: new DefaultSeedGenerator({ globalSeed, scheme, repIndex, record: false }),
    name: checkArgument(flags.name, "name"),
    taskFrom: "content",
    onOwnSeed: replaceSeeds ? "replace" : "keep",
    onUnsupported: flags.onUnsupported ?? (flags.recordings === undefined ? "error" : "omit"),
    recordings: recordingsOf(flags),
    log: flags.log === undefined ? undefined : new CallLog(flags.log),
    onCall: (call) => summary.addCall(call),
    onWarning: (warning) => summary.addWarning(warning),
    onFailure: (message) => summary.addFailure(message),
  }).catch((error: unknown) => {
    throw error instanceof SeedingError ? new SeedingError(error.code, withFlags(error.message)) : error;
  });
  const ending = await runChild(command, environmentFor(provider, proxy.url, replaceSeeds)).finally(proxy.stop);
  endAs(ending);
  printNote(`seedpath: ${summary}`);
  if (summary.calls > 0) return;
  const where = `It was given the proxy's address in ${urlVariables(provider).join(", ")}.`;
  const advice =
    "If it reads the server's address from somewhere else, put the proxy's address there; --port makes that address fixed.";
  const cause = summary.ownErrors > 0 ? "The warnings above say why." : `${where} ${advice}`;
  printError(`No LLM call of the command reached the proxy to be seeded. ${cause}`);
  if (ending.status === 0) process.exitCode = EXIT_CHECK_FAILED;
}

function addPattern(source: string, earlier: RegExp[] = []): RegExp[] {
  try {
    return [...earlier, new RegExp(source)];
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

export function define(command: Command): void {
  command
    .usage("[options] -- <command...>")
    .argument("<command...>", "the program and its arguments, which are run without a shell")
    .addOption(seedOption("the global seed").makeOptionMandatory())
    .requiredOption("--provider <id>", "the endpoint, as `seedpath providers` lists it")
    .requiredOption("--base-url <url>", "the server's address, as the program's SDK would take it")
    .option("--repetition <index>", "the repetition of this run", wholeNumber(0, Number.MAX_SAFE_INTEGER), 0)
    .option("--name <name>", "the name of calls that send no Seedpath-Name header", "agent")
    .addOption(schemeOption())
    .option("--replace-seeds", "overwrite a seed that the program puts in its requests")
    .addOption(
      new Option(
        "--on-unsupported <choice>",
        "what to do if the endpoint takes no seed (default: error, or omit with --recordings)",
      ).choices(["error", "warn", "omit"]),
    )
    .option("--log <file>", "append a line for each call to this call log, which verify and diff can read")
    .option("--port <port>", "listen on this port of 127.0.0.1 (default: a free one)", wholeNumber(0, 65_535))
    .option("--recordings <folder>", "store replies in this folder, and replay them")
    .addOption(
      new Option("--mode <mode>", "how the recordings are used (default: SEEDPATH_RECORDINGS_MODE, or record)").choices(
        ["record", "replay", "refresh", "off"],
      ),
    )
    .addOption(
      new Option("--calls <which>", "which calls to record; all adds embeddings and other POSTs of JSON").choices([
        "generation",
        "all",
      ]),
    )
    .option(
      "--ignore <field>",
      "a field to ignore when comparing or recording requests, such as user (repeatable)",
      collect,
    )
    .option("--ignore-pattern <regex>", "text to ignore when comparing or recording requests (repeatable)", addPattern)
    .addHelpText(
      "after",
      `\nThe command gets the proxy's address in SEEDPATH_BASE_URL and in its SDK's own variable.\nA request's body may have up to ${MAX_BODY_BYTES / 2 ** 20} MiB. The exit status is the command's, or 1 if it made no call.`,
    )
    .addHelpText(
      "after",
      "\nExample:\n  seedpath run --seed 42 --provider llamacpp --base-url http://127.0.0.1:8080/v1 --log calls.jsonl -- python agent.py",
    )
    .action(run);
}
