// Writes api/*.api.md from the built umbrella. With --check it fails when a report is out of date.
// Either way, these are failures: an export without a doc comment, a type in a public signature that no entry point
// exports, and a change that would break a program written against the reports in api/released.
// With --release, reports that pass become the released ones.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { repositoryRoot } from "../toolchains.js";
import { readPackageJson } from "../workspaces.js";
import { incompatibilities } from "./api-compatibility.js";

const { check, release } = parseArgs({ options: { check: { type: "boolean" }, release: { type: "boolean" } } }).values;
const reportFolder = join(repositoryRoot, "api");
const reportTempFolder = mkdtempSync(join(tmpdir(), "seedpath-api-"));

const entries = Object.entries(readPackageJson(repositoryRoot).exports ?? {}).flatMap(([subpath, target]) => {
  if (typeof target === "string") return [];
  const types = join(repositoryRoot, (target as { default: string }).default.replace(/js$/, "d.ts"));
  return { report: `seedpath${subpath.slice(1).replaceAll("/", "-")}.api.md`, types };
});

function configFor({ report, types }: (typeof entries)[number]): ExtractorConfig {
  const compilerOptions = { module: "nodenext", lib: ["es2024"], types: ["node"], strict: true, skipLibCheck: true };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(repositoryRoot, "package.json"),
    configObject: {
      projectFolder: repositoryRoot,
      mainEntryPointFilePath: types,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: entries.map((entry) => entry.types) } },
      apiReport: {
        enabled: true,
        reportFileName: report,
        reportFolder,
        reportTempFolder,
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } },
        extractorMessageReporting: {
          default: { logLevel: ExtractorLogLevel.None },
          "ae-undocumented": { logLevel: ExtractorLogLevel.Warning },
        },
      },
    },
  });
}

mkdirSync(reportFolder, { recursive: true });
let compilerState: CompilerState | undefined;
for (const entry of entries) {
  const config = configFor(entry);
  compilerState ??= CompilerState.create(config);
  const { errorCount, apiReportChanged } = Extractor.invoke(config, {
    compilerState,
    localBuild: !check,
    messageCallback(message) {
      message.handled = message.category !== "Compiler";
    },
  });
  const undocumented = [
    ...readFileSync(join(reportTempFolder, entry.report), "utf8").matchAll(
      /^\/\/ @public \(undocumented\)\n(export .*)/gm,
    ),
  ];
  for (const [, declaration] of undocumented) console.error(`${entry.report}: no doc comment on ${declaration}`);
  if (apiReportChanged)
    console.error(
      `api/${entry.report} ${check ? "is out of date. Review the change, then run: npm run api" : "was written"}`,
    );
  if (errorCount > 0 || undocumented.length > 0 || (check && apiReportChanged)) process.exitCode = 1;
}
const reports = new Map(entries.map(({ report }) => [report, readFileSync(join(reportTempFolder, report), "utf8")]));
rmSync(reportTempFolder, { recursive: true });

function fail(problem: string): void {
  console.error(problem);
  process.exitCode = 1;
}

const declared = (text: string, start: string): string[] =>
  [...text.matchAll(new RegExp(`^${start}(?:abstract )?(?:class|interface|type) (\\w+?)(?:_\\d)?\\b`, "gm"))].map(
    ([, name]) => name as string,
  );

const importable = new Set([...reports.values()].flatMap((text) => declared(text, "export ")));
for (const [report, text] of reports) {
  const hidden = declared(text, "").filter((name) => !importable.has(name));
  if (hidden.length > 0) fail(`${report}: no entry point exports the types ${hidden.join(", ")}.`);
}

for (const report of readdirSync(join(reportFolder, "released"))) {
  const [released, current] = [readFileSync(join(reportFolder, "released", report), "utf8"), reports.get(report)];
  const problems = current === undefined ? ["The entry point is gone."] : incompatibilities(released, current);
  for (const problem of problems) fail(`${report}: a released program would break. ${problem}`);
}

for (const report of readdirSync(reportFolder).filter((name) => name.endsWith(".md") && !reports.has(name))) {
  fail(`api/${report} describes no entry point.`);
}

if (release && !process.exitCode) {
  for (const [report, text] of reports) writeFileSync(join(reportFolder, "released", report), text);
}
