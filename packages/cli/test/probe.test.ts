import { randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { listProviders } from "@seedpath/llm";
import { expect, test } from "vitest";
import { answer, sendJson, serve } from "../../llm/test/fake-server.js";
import { runCli, scratchFile, scratchFolder } from "./run-cli.js";

const samplePin = join(import.meta.dirname, "../../llm/test/samples/probe-pin.json");

async function endpoint({ honours = true, ...backend } = {}) {
  return serve((request, response) =>
    answer(request, response, String((honours && request.body.seed) || randomUUID()), backend),
  );
}

function probe({ url }, more = [], env = {}) {
  const args = ["probe", "--provider", "llamacpp", "--base-url", `${url}/v1`, "--model", "m", ...more];
  return runCli(args, { env: { SEEDPATH_API_KEY: "", ...env } });
}

test("providers prints the table as lines and as JSON", async () => {
  const [lines, json] = await Promise.all([runCli(["providers"]), runCli(["providers", "--json"])]);
  expect(lines.stdout).toContain("\nllamacpp\tsupported\tseed\t0..2^32-1\t-1, 4294967295\n");
  expect(lines.stdout).toContain("\nmistral\tsupported\trandom_seed\t0..?\t\n");
  expect(JSON.parse(json.stdout)).toEqual({ format: 1, providers: listProviders() });
});

test("shows the evidence and what to do, and exits with 0 on any verdict", async () => {
  const { status, stdout } = await probe(await endpoint({ honours: false, model: "a\u202eb\u001b[2J" }));
  expect(status).toBe(0);
  expect(stdout).toMatch(/1353160734 . B E H +. L O/);
  expect(stdout).toMatch(/\nignored: .*\nNext: /);
  expect(stdout).toContain("Model: a\\u202eb [2J");
});

test("pins what --json prints, without the key", async () => {
  const [server, pin] = [await endpoint(), join(scratchFolder(), "pin.json")];
  const { stdout, stderr } = await probe(server, ["--json", "--pin", pin], { SEEDPATH_API_KEY: "the-key" });
  expect(server.requests[0].headers.authorization).toBe("Bearer the-key");
  expect(readFileSync(pin, "utf8")).toBe(stdout);
  expect(JSON.parse(stdout)).toEqual(JSON.parse(readFileSync(samplePin, "utf8")));
  expect(stdout + stderr).not.toContain("the-key");
});

test.each([
  [{}, 0, "as pinned"],
  [{ honours: false }, 1, 'verdict changed from "honoured" to "ignored"'],
  [{ model: "new" }, 1, 'served_models changed from ["served"] to ["new"]'],
  [{ fingerprint: "new" }, 1, 'fingerprints changed from ["fp"] to ["new"]'],
])("--check of %o exits with %i", async (change, status, message) => {
  const result = await probe(await endpoint(change), ["--check", samplePin]);
  expect(result).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test("a pin in which a dummy key was masked still holds", async () => {
  const pin = scratchFile("pin.json", readFileSync(samplePin, "utf8").replaceAll('"fp"', '"fp_[key]"'));
  const check = async (fingerprint) =>
    (await probe(await endpoint({ fingerprint }), ["--check", pin], { SEEDPATH_API_KEY: "ollama" })).status;
  expect([await check("fp_ollama"), await check("fp_other")]).toEqual([0, 1]);
});

test("a vendor's key goes only to that vendor's id", async () => {
  const [local, hosted, env] = [await endpoint(), await endpoint(), { OPENAI_API_KEY: "the-key" }];
  await Promise.all([probe(local, [], env), probe(hosted, ["--provider", "openai-chat"], env)]);
  expect([local, hosted].map(({ requests }) => requests[0].headers.authorization)).toEqual([
    undefined,
    "Bearer the-key",
  ]);
});

test("a wrong key exits with 2 and pins nothing", async () => {
  const server = await serve((_request, response) => sendJson(response, { error: "Bad key the-key" }, 401));
  const pin = join(scratchFolder(), "pin.json");
  const result = await probe(server, ["--pin", pin, "--api-key-env", "MY_KEY"], { MY_KEY: "the-key" });
  const stderr =
    "error: The server refused the API key (status 401). This failure says nothing about how the server treats seeds.\n";
  expect([result, existsSync(pin)]).toEqual([{ status: 2, stdout: "", stderr }, false]);
});

test("bad usage exits with 2 before any request", async () => {
  const server = await endpoint();
  const cases = [
    [["--check", scratchFile("pin.json", '{"format":2}')], /Upgrade seedpath/],
    [["--check", scratchFile("pin.json", '{"format":1}')], /pin.json: it is not a saved probe result/],
    [["--pin", join(scratchFolder(), "absent/pin.json")], /absent/],
    [["--api-key-env", "sk-123"], /^(?!.*sk-123).*not the key/],
    [["--provider", "llama.cpp"], /Did you mean llamacpp/],
  ];
  const results = await Promise.all(cases.map(([args]) => probe(server, args)));
  expect(results).toMatchObject(cases.map(([, message]) => ({ status: 2, stderr: expect.stringMatching(message) })));
  expect(server.requests).toEqual([]);
});
