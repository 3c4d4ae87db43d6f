import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { DefaultSeedGenerator } from "@seedpath/core";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { repositoryRoot, toolchain, toolsFolder } from "../../../tools/toolchains.js";
import { scratch, serve } from "./fake-server.js";

const read = (page) => readFileSync(join(repositoryRoot, "docs", page), "utf8");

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

/** Runs the first sample under a heading in a project whose packages are those of `modules`. */
async function runRecipe(page, heading, path, node = process.execPath, modules = join(repositoryRoot, "node_modules")) {
  const [, source] = /```(?:ts no-run|js)\n(.*?)```/s.exec(read(page).split(`# ${heading}`)[1]);
  // Without this, the SDK would call its vendor.
  expect(source).toContain("process.env.LLM_BASE_URL");
  const cwd = join(scratch(), "project");
  mkdirSync(join(cwd, "node_modules"), { recursive: true });
  symlinkSync(modules, join(cwd, "../node_modules"));
  symlinkSync(repositoryRoot, join(cwd, "node_modules/seedpath"));
  writeFileSync(join(cwd, "recipe.mjs"), transformSync(source, { loader: "ts" }).code);

  const { url, requests } = await serve();
  const keys = ["OPENAI", "GEMINI", "MISTRAL", "ANTHROPIC"].map((vendor) => [`${vendor}_API_KEY`, "test-key"]);
  const env = { ...Object.fromEntries(keys), LLM_BASE_URL: url + path, OPENAI_AGENTS_DISABLE_TRACING: "1" };
  await promisify(execFile)(node, ["recipe.mjs"], { cwd, env });
  return { bodies: requests.map(({ body }) => body), files: readdirSync(cwd) };
}

test.each(Object.entries(RECIPES))("the recipe for one request with %s works", async (heading, [path, expected]) => {
  const { bodies, files } = await runRecipe("llm-requests.md", heading, path);
  expect(bodies).toMatchObject(expected);
  expect(files.includes("recordings")).toBe(heading === "Anthropic");
});

test.each([
  ["Seeding a whole LLM run", [0, 1, 2]],
  ["One client for many tasks", [2]],
  ["Vercel AI SDK", [2]],
  ["LangChain.js", [2]],
  ["OpenAI Agents", [2]],
])("the recipe %s works with the current SDKs", async (heading, repetitions) => {
  const { bodies } = await runRecipe(
    "llms.md",
    heading,
    "/v1",
    toolchain("node24"),
    join(toolsFolder, "sdks/node_modules"),
  );
  const task = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("task-1");
  expect(bodies).toMatchObject(repetitions.map((index) => ({ seed: task.forRepetition(index).deriveSeed("agent") })));
});
