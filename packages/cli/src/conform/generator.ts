import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { counted, printable } from "@seedpath/audit/internal";
import { type BrokenLaw, checkSeedGenerator, type GeneratorCheck } from "@seedpath/conformance";
import { asciiJson, compareWithOtherProcess, shorten } from "@seedpath/conformance/internal";
import type { Scheme } from "@seedpath/core";
import { loadGeneratorFactory } from "../generator-module.js";
import { colour, print, printJson, printWarning } from "../terminal.js";
import { labelled } from "./describe-failure.js";
import { writeJunit } from "./junit.js";
import { sampleInSecondProcess } from "./second-process.js";
import { printableLines } from "./text-report.js";

interface GeneratorFlags {
  scheme?: Scheme;
  oneProcess?: true;
  json?: true;
  junit?: string;
}

function describeLaw({ message, counterexample }: BrokenLaw): string {
  return labelled([
    ["smallest input", shorten(asciiJson(counterexample), 600)],
    ["what happened", message],
  ]);
}

function printCheck(path: string, { ok, passed, failures }: GeneratorCheck): void {
  for (const law of passed) print(`${colour.green("ok")}   ${law}`);
  for (const failure of failures) {
    print(`${colour.red("FAIL")} ${colour.bold(failure.law)}\n${printableLines(describeLaw(failure))}`);
  }
  if (ok) print(`${colour.green("PASSED")}: ${printable(path)} keeps ${counted(passed.length, "law")}.`);
  else print(`${colour.red("FAILED")}: ${printable(path)} breaks ${counted(failures.length, "law")}.`);
}

/**
 * Windows refuses to remove the folder while the module has a file open in it. That is not the generator's fault, so it
 * does not change the exit status.
 */
function removeScratch(scratch: string): void {
  try {
    rmSync(scratch, { recursive: true, force: true });
  } catch (error) {
    printWarning(`The folder ${scratch} is left behind: ${(error as Error).message}`);
  }
}

/** The second process runs first, so that a store which allows only one user at a time is free again for this one. */
async function checkModule(path: string, { scheme, oneProcess }: GeneratorFlags): Promise<GeneratorCheck> {
  const scratch = mkdtempSync(join(tmpdir(), "seedpath-"));
  process.env.SEEDPATH_SCRATCH = join(scratch, "store");
  mkdirSync(process.env.SEEDPATH_SCRATCH);
  try {
    const elsewhere = oneProcess ? undefined : sampleInSecondProcess(path, scratch);
    const factory = await loadGeneratorFactory(path);
    const failure = elsewhere === undefined ? undefined : compareWithOtherProcess(factory, elsewhere);
    const check = checkSeedGenerator(factory, { scheme });
    // If the generator gives no valid seeds, no other law is tried.
    if (elsewhere === undefined || check.passed.length === 0) return check;
    if (failure) return { ...check, ok: false, failures: [...check.failures, failure] };
    return { ...check, passed: [...check.passed, "another-process"] };
  } finally {
    // The module may have handlers of its own that close its store, and those run first.
    process.on("exit", () => removeScratch(scratch));
  }
}

/** Checks a module's default export against the generator contract, and says whether it holds. */
export async function conformGenerator(path: string, flags: GeneratorFlags): Promise<boolean> {
  const { json, junit } = flags;
  const check = await checkModule(path, flags);
  if (json) printJson(check);
  else printCheck(path, check);
  if (junit !== undefined) {
    const broken = check.failures.map((failure) => ({
      name: failure.law,
      failure: { message: failure.message, details: describeLaw(failure) },
    }));
    await writeJunit(junit, [{ name: "generator", cases: [...check.passed.map((name) => ({ name })), ...broken] }]);
  }
  return check.ok;
}
