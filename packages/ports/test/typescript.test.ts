import { expect, test } from "vitest";
import { runCli } from "../../cli/test/run-cli.js";
import { profilesInReadme } from "./port.js";

test("TypeScript passes exactly the profiles of its row in the README", async () => {
  const { verdict, profiles } = JSON.parse((await runCli(["conform", "--json"])).stdout);
  expect(verdict).toBe("conformant");
  expect(profiles.map(({ profile }) => profile).sort()).toEqual(profilesInReadme("TypeScript"));
});
