// What the promptfoo provider decides without promptfoo. The integration test runs the real command.
import { contentId } from "@seedpath/core";
import { expect, test } from "vitest";
import type { Test } from "../src/carriers/promptfoo/host.js";
import { SeededProvider } from "../src/carriers/promptfoo/index.js";
import { readSettings } from "../src/carriers/promptfoo/settings.js";
import { findSupport } from "../src/carriers/promptfoo/support.js";
import { taskOf } from "../src/carriers/promptfoo/task.js";

const valid = { seed: 42, provider: "openai:chat:m" };
const refusal = (code: string, text: string): unknown =>
  expect.objectContaining({ code, message: expect.stringContaining(text) });

test.each([
  [{ provider: "openai:chat:m" }, "invalid-options", "needs the option seed"],
  [{ ...valid, seed: null }, "invalid-options", "needs the option seed"],
  [{ ...valid, seed: "" }, "invalid-global-seed", "is not a seed"],
  [{ ...valid, seed: "4.2" }, "invalid-global-seed", "is not a seed"],
  [{ ...valid, seed: 2 ** 53 }, "invalid-global-seed", "safe integer"],
  [{ ...valid, temperature: 1 }, "invalid-options", 'no option "temperature"'],
  [{ seed: 42 }, "invalid-options", "The option provider is undefined"],
  [{ ...valid, provider: { id: "openai:chat:m", label: "x" } }, "invalid-options", "next to the outer id"],
  [{ ...valid, provider: { id: "openai:chat:m", config: "x" } }, "invalid-options", "Pass a mapping"],
  [{ ...valid, name: 1 }, "invalid-path", "Pass a string"],
  [{ ...valid, endpoint: "vlm" }, "unknown-provider", '"vlm"'],
  [{ ...valid, onUnsupported: "ignore" }, "invalid-options", "error, warn, omit"],
  [{ ...valid, provider: "http" }, "seed-unsupported", "not known to send a seed"],
  [{ ...valid, provider: "vertex:gemini-2.5-flash" }, "seed-unsupported", "not known to send a seed"],
])("%j is refused", (config, code, text) => {
  expect(() => new SeededProvider({ config })).toThrow(refusal(code, text));
});

test("a seed may be text, of any size", () => {
  const read = (seed: unknown): unknown => readSettings({ config: { ...valid, seed } }).globalSeed;
  expect([0, "0", "-7", "18446744073709551616"].map(read)).toEqual([0, 0, -7, 2n ** 64n]);
});

test("OpenAI's own host needs no endpoint, and a host that resembles it does", () => {
  class OpenAiChatCompletionProvider {
    constructor(readonly url: string) {}
    getApiUrl = (): string => this.url;
    callApi = (): Promise<never> => Promise.reject(new Error("Nothing is sent in this test."));
  }
  const support = (url: string) => findSupport(readSettings({ config: valid }), new OpenAiChatCompletionProvider(url));
  expect(support("https://api.openai.com/v1")?.endpoint.id).toBe("openai-chat");
  expect(() => support("https://api.openai.com.example/v1")).toThrow(refusal("seed-unsupported", "option endpoint"));
});

const idOf = (test: Test, folder = "/project"): string => taskOf({ test, repeatIndex: 0 }, folder).id;

test("an explicit id may be 0, and an empty one does not count", () => {
  expect(idOf({ id: "b", metadata: { testCaseId: 0 } })).toBe("0");
  expect(idOf({ id: "b", metadata: { testCaseId: "" } })).toBe("b");
  expect(() => idOf({ metadata: { testCaseId: ["a"] } })).toThrow(refusal("invalid-task-id", "an array"));
});

test("an id from vars leaves out run-time vars and the project's place", () => {
  const vars = { q: { docs: ["file:///project/a/b.txt"] }, _conversation: [{}], __evalId: "e", sessionId: "s" };
  expect(idOf({ vars })).toBe(contentId('{"q":{"docs":["file://a/b.txt"]}}'));
});

test("a call that names no test or no repeat is refused", async () => {
  const provider = new SeededProvider({ config: valid });
  for (const context of [undefined, { test: {} }, { repeatIndex: 0 }]) {
    await expect(provider.callApi("Hi", context)).rejects.toEqual(refusal("missing-task", "which test and repeat"));
  }
});

test("without promptfoo, the first call says how to install it", async () => {
  const provider = new SeededProvider({ config: valid });
  const call = provider.callApi("Hi", { test: {}, repeatIndex: 0 });
  await expect(call).rejects.toEqual(refusal("invalid-options", "Install it in the same project"));
  await expect(provider.cleanup()).resolves.toBeUndefined();
});
