import { createRequire } from "node:module";
import { counted, InputError, printable } from "@seedpath/audit/internal";
import { listProfiles, loadCases } from "@seedpath/spec";
import type { Command } from "commander";
import { profileList } from "../conform/profile-list.js";
import { addFiles } from "../files/add-files.js";
import { print } from "../terminal.js";
import { suiteFiles } from "../vectors/suite-files.js";

function exportSuite(folder: string, flags: { profiles?: string[] }): void {
  // An empty variable in a script must not scatter the files over the working directory.
  if (folder === "") throw new InputError("The folder's name is empty.");
  // The order is the spec's, so that one choice of profiles always gives the same files.
  const profiles = listProfiles().filter((profile) => flags.profiles?.includes(profile) ?? true);
  // Loading the cases also checks them against their hashes, so a damaged installation exports nothing.
  const cases = counted(profiles.flatMap(loadCases).length, "case");
  const { version } = createRequire(import.meta.url)("#package");
  addFiles(folder, suiteFiles(profiles, version));
  print(`${printable(folder)} holds the spec of seedpath ${version}, and ${cases} of ${profiles.join(", ")}.`);
}

const ASK_EXAMPLE = `
Example:
  seedpath vectors ask '{"profile":"classic","op":"derive","input":{"global_seed":"42","task":"t","repetition":"0","path":"agent"}}'`;

export function define(command: Command): void {
  command
    .command("export")
    .description("copy the cases, rules and tables into a folder, for a port's own tests")
    .argument("<folder>", "the folder to copy them to; existing files are never replaced")
    .option(
      "--profiles <profiles>",
      "export only the cases of these profiles, such as classic,wide (default: all)",
      profileList,
    )
    .addHelpText("after", "\nExample:\n  seedpath vectors export seedpath-suite --profiles classic,wide")
    .action(exportSuite);
  command
    .command("ask")
    .description("print seedpath's own reply to one request of the conformance protocol")
    .argument("[request]", "the request as JSON; - reads it from standard input", "-")
    .addHelpText("after", ASK_EXAMPLE)
    // Only this command needs every package loaded.
    .action(async (request: string) => (await import("../vectors/ask.js")).ask(request));
}
