import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { transformSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { repositoryRoot } from "../../../tools/toolchains.js";
import { serve } from "./fake-server.js";

const page = readFileSync(join(repositoryRoot, "docs/llms.md"), "utf8");

/** By heading: what its SDK's base URL ends in, and what each of its requests must hold. */
const RECIPES = {
  OpenAI: ["/v1", [{ seed: 7 }, { seed: 7 }]],
  Gemini: ["", [{ generationConfig: { temperature: 0.8, seed: 7 } }]],
  Mistral: ["", [{ random_seed: 7 }]],
  Ollama: ["", [{ options: { temperature: 0.8, seed: 7 } }]],
  Anthropic: ["", [{ max_tokens: 256 }]],
  "Vercel AI SDK": ["/v1", [{ seed: 7 }]],
  "LangChain.js": ["/v1", [{ seed: 7 }]],
};

test.each(Object.entries(RECIPES))("the recipe for %s works", async (heading, [path, bodies]) => {
  const [, source] = /```ts no-run\n(.*?)```/s.exec(page.split(`\n### ${heading}`)[1]);
  // Without this, the SDK would call its vendor.
  expect(source).toContain("process.env.LLM_BASE_URL");
  // Inside the repository, where `seedpath` and the SDKs resolve.
  const cwd = mkdtempSync(join(repositoryRoot, "dist/recipe-"));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  writeFileSync(join(cwd, "recipe.mjs"), transformSync(source, { loader: "ts" }).code);

  const { url, requests } = await serve();
  const keys = ["OPENAI", "GEMINI", "MISTRAL", "ANTHROPIC"].map((vendor) => [`${vendor}_API_KEY`, "test-key"]);
  const env = { ...Object.fromEntries(keys), LLM_BASE_URL: url + path };
  await promisify(execFile)(process.execPath, ["recipe.mjs"], { cwd, env });
  expect(requests.map(({ body }) => body)).toMatchObject(bodies);
  expect(readdirSync(cwd).includes("recordings")).toBe(heading === "Anthropic");
});
