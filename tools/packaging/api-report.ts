// Writes api/*.api.md from the built umbrella. With --check it fails when a report is out of date.
// Either way, a public export without a doc comment is a failure.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { repositoryRoot } from "../toolchains.js";
import { readPackageJson } from "../workspaces.js";

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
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
rmSync(reportTempFolder, { recursive: true });

for (const report of readdirSync(reportFolder).filter((name) => !entries.some((entry) => entry.report === name))) {
  console.error(`api/${report} describes an entry point that is gone, which would break programs.`);
  process.exitCode = 1;
}
