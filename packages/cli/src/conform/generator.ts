import { counted, printable } from "@seedpath/audit/internal";
import { type BrokenLaw, checkSeedGenerator, type GeneratorCheck } from "@seedpath/conformance";
import { asciiJson, shorten } from "@seedpath/conformance/internal";
import type { Scheme } from "@seedpath/core";
import { loadGeneratorFactory } from "../generator-module.js";
import { colour, print, printJson } from "../terminal.js";
import { labelled } from "./describe-failure.js";
import { writeJunit } from "./junit.js";
import { printableLines } from "./text-report.js";

interface GeneratorFlags {
  scheme?: Scheme;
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

/** Checks a module's default export against the generator contract, and says whether it holds. */
export async function conformGenerator(path: string, { scheme, json, junit }: GeneratorFlags): Promise<boolean> {
  const check = checkSeedGenerator(await loadGeneratorFactory(path), { scheme });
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
