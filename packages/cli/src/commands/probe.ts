import { type ProviderId, probe } from "@seedpath/llm";
import { type Command, Option } from "commander";
import { EXIT_CHECK_FAILED } from "../exit.js";
import { checkOutputFile, writeOutputFile } from "../files/output-file.js";
import { wholeNumber } from "../options.js";
import { findApiKey } from "../probe/api-key.js";
import { findMoves, readPin } from "../probe/pin.js";
import { formatReport } from "../probe/text-report.js";
import { clearProgress, print, printError, printJson, printNote, startProgress } from "../terminal.js";

interface ProbeFlags {
  provider: ProviderId;
  baseUrl: string;
  model: string;
  apiKeyEnv?: string;
  maxTokens?: number;
  timeout: number;
  pin?: string;
  check?: string;
  json?: true;
}

async function run(flags: ProbeFlags): Promise<void> {
  const { provider, baseUrl, model, pin, check } = flags;
  // Requests cost money, so the files are checked before any request is made.
  const pinned = check === undefined ? undefined : await readPin(check);
  if (pin !== undefined) checkOutputFile(pin);
  const apiKey = findApiKey(provider, flags.apiKeyEnv);
  const progress = startProgress();
  const report = await probe({
    provider,
    baseUrl,
    model,
    apiKey,
    maxTokens: flags.maxTokens ?? pinned?.max_tokens,
    timeoutMs: flags.timeout * 1000,
    onRequest: (count) => progress(() => `Request ${count} of about 17`),
  });
  clearProgress();
  if (flags.json) printJson(report);
  else print(formatReport(report));
  if (pin !== undefined) {
    await writeOutputFile(pin, [`${JSON.stringify(report, null, 2)}\n`]);
    printNote(`Pinned to ${pin}.`);
  }
  if (!pinned) return;
  const moves = findMoves(pinned, report, apiKey);
  for (const move of moves) printError(`${check}: ${move}`);
  if (moves.length > 0) process.exitCode = EXIT_CHECK_FAILED;
  else printNote(`Verdict, model and fingerprint are as pinned in ${check}.`);
}

export function define(command: Command): void {
  command
    .requiredOption("--provider <id>", "the endpoint, as `seedpath providers` lists it")
    .requiredOption("--base-url <url>", "the address that you give this provider's SDK")
    .requiredOption("--model <name>", "the model to ask")
    .option(
      "--api-key-env <name>",
      "the environment variable that holds the API key (default: SEEDPATH_API_KEY, or the vendor's own)",
    )
    .option(
      "--max-tokens <count>",
      "the most tokens in each reply (default: 128, or the value in the --check file)",
      wholeNumber(1, 100_000),
    )
    .option("--timeout <seconds>", "how long each request may take", wholeNumber(1, 3600), 60)
    .addOption(new Option("--pin <file>", "save the result in this file, for a later --check").conflicts("check"))
    .option(
      "--check <file>",
      "exit with 1 if the verdict, model or fingerprint differs from the result that --pin saved",
    )
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      "\nThe probe asks for at most 18 short replies, and retries when it is rate-limited.\nWithout --check, the exit status is 0 whatever the verdict.",
    )
    .addHelpText(
      "after",
      "\nExample:\n  seedpath probe --provider ollama --base-url http://127.0.0.1:11434 --model qwen3",
    )
    .action(run);
}
