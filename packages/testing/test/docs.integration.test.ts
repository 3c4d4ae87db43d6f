// Runs the manual's examples that need a runner, each in the runner that it imports.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { en, Faker } from "@faker-js/faker";
import { DefaultSeedGenerator } from "@seedpath/core";
import { transformSync } from "esbuild";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { repositoryRoot } from "../../../tools/toolchains.js";
import { createWorkspace } from "./project.js";
import { deno, jest, node, playwright, vitest } from "./runners.js";

const workspace = createWorkspace();
afterAll(workspace.remove);

const RUNNERS = { vitest, jest, playwright, "node-test": node, deno: deno() };
const page = readFileSync(join(repositoryRoot, "docs/tests.md"), "utf8");
const examples = page.match(/(?<=```ts no-run\n).*?(?=```)/gs);
const bridges = examples.find((source) => source.includes("Faker"));

function runExample(source, env = {}) {
  const runner = RUNNERS[/seedpath\/testing\/([a-z-]+)/.exec(source)[1]];
  const { code } = transformSync(source, { loader: "ts", format: runner.type === "module" ? "esm" : "cjs" });
  return workspace.project(runner, {}, { files: { "test/x.test.js": code } }).run([], { env });
}

test.concurrent.for(examples.filter((source) => source !== bridges))("example %# passes", async (source) => {
  const { passed, output } = await runExample(source);
  expect(passed, output).toBe(true);
});

test("the bridges seed faker, fast-check and the model's request", async () => {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(await json(request));
    response.setHeader("content-type", "application/json").end('{"choices": []}');
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());

  // A property that fails makes fast-check print the seed that it was given.
  const env = { OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`, OPENAI_API_KEY: "unused" };
  const { output } = await runExample(bridges.replace("=== cents", "!== cents"), env);

  const seedsOf = (title) =>
    new DefaultSeedGenerator({ globalSeed: 0 }).forTask(`14:test/x.test.js,${title.length}:${title},`).forRepetition(0);
  expect(output).toContain(`{ seed: ${seedsOf("halves add up").deriveSeed("seed")},`);

  const seeds = seedsOf("answers a customer");
  const faker = new Faker({ locale: en, seed: seeds.deriveSeed("faker") });
  const [name, date] = [faker.person.fullName(), faker.date.past({ refDate: "2026-01-01" }).toISOString()];
  expect(requests, output).toMatchObject([
    {
      seed: seeds.deriveSeed("support"),
      messages: [{ content: `${name} ordered on ${date}. Can they get a refund?` }],
    },
  ]);
});
