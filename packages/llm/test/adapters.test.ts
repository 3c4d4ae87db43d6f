import { readFileSync } from "node:fs";
import { DefaultSeedGenerator } from "@seedpath/core";
import schema from "@seedpath/spec/schemas/providers.schema.json" with { type: "json" };
import { Ajv } from "ajv";
import { describe, expect, test, vi } from "vitest";
import {
  applySeed,
  checkProviderAdapter,
  defineProvider,
  listProviders,
  requestSeed,
  seedParams,
} from "../src/index.js";
import { codeOf } from "./fake-server.js";

const ids = listProviders().map(({ id }) => id);
const run = new DefaultSeedGenerator({ globalSeed: 42, taskId: "t", repIndex: 0 });

describe("the table", () => {
  test("is the spec's, follows its schema and has each id once", () => {
    const table = JSON.parse(readFileSync(new URL("../../../spec/providers.json", import.meta.url), "utf8"));
    const ajv = new Ajv({ allowUnionTypes: true });
    expect(ajv.validate(schema, table), ajv.errorsText()).toBe(true);
    expect(listProviders()).toEqual(table.providers);
    expect(new Set(ids).size).toBe(ids.length);
  });

  test.each(listProviders())("$id has a field exactly where it takes a seed", (row) => {
    const seedless = ["none", "ignored", "rejected"].includes(row.support);
    expect([row.wire_field === null, row.sdk_field === null]).toEqual([seedless, seedless]);
    expect(defineProvider(row, {})).toEqual(row);
  });

  test("cannot be changed through a copy", () => {
    defineProvider("xai", {}).reserved.pop();
    for (const row of listProviders()) row.reserved.pop();
    expect(codeOf(() => applySeed("xai", {}, 0))).toBe("seed-reserved");
  });

  test("takes an added or overridden entry", () => {
    const gateway = defineProvider("mistral", { id: "gateway", wire_field: "sampling.rng", max: 65535 });
    expect(applySeed(gateway, { model: "m" }, 7).body).toEqual({ model: "m", sampling: { rng: 7 } });
    expect(seedParams(gateway, 7)).toEqual({ sampling: { rng: 7 } });
    expect(requestSeed(run, "agent", { provider: gateway })).toBe(1353160734 % 65536);
    expect(applySeed(defineProvider("deepseek", { wire_field: "seed" }), {}, 7).status).toBe("sent");
  });

  test.each([
    { wireField: "x" },
    { max: 1.5 },
    { min: 9, max: 3 },
    { paths: [] },
    { wire_field: "" },
    { id: undefined },
  ])("refuses the entry %o", (changes) =>
    expect(codeOf(() => defineProvider("groq", changes))).toBe("invalid-options"),
  );
});

describe("applySeed", () => {
  test("sends 0", () => expect(applySeed("openai-chat", {}, 0)).toEqual({ body: { seed: 0 }, status: "sent" }));

  test("keeps Ollama's other options, and the caller's object", () => {
    const body = Object.freeze({ options: Object.freeze({ top_k: 4 }) });
    expect(applySeed("ollama", body, 7).body).toEqual({ options: { top_k: 4, seed: 7 } });
  });

  test("gives Mistral random_seed and no seed", () => {
    expect(applySeed("mistral", { model: "m" }, 7)).toEqual({ body: { model: "m", random_seed: 7 }, status: "sent" });
  });

  test.each([
    ["gemini-openai", 7, "seed-unsupported"],
    ["openai-responses", 7, "seed-unsupported"],
    ["anthropic", 7, "seed-unsupported"],
    ["gemini", 2147483648, "seed-out-of-range"],
    ["llamacpp", -1, "seed-reserved"],
    ["llamacpp", 4294967295, "seed-reserved"],
    ["xai", 0, "seed-reserved"],
    ...ids.flatMap((id) => [Number.NaN, "7", 7n].map((seed) => [id, seed, "invalid-request-seed"])),
  ])("%s refuses %o by default", (id, seed, code) => {
    expect([codeOf(() => applySeed(id, {}, seed)), codeOf(() => seedParams(id, seed))]).toEqual([code, code]);
  });

  test("refuses mistyped ids and options, with or without a seed", () => {
    expect(() => applySeed("openai", {}, undefined)).toThrow(/Did you mean openai-chat or/);
    expect(codeOf(() => applySeed("groq", {}, undefined, { onUnsuported: "omit" }))).toBe("invalid-options");
    expect(codeOf(() => seedParams("groq", 7, { onUnsupported: "ignore" }))).toBe("invalid-options");
  });

  test.each([new Map(), Promise.resolve({}), "{}", null])("refuses the body %o", (body) => {
    expect(codeOf(() => applySeed("groq", body, 7))).toBe("invalid-request-body");
  });

  test("warns of an omission only when asked, and of temperature 0 only with a seed", () => {
    const codes = (provider, body, seed, onUnsupported?) => {
      const onWarning = vi.fn();
      applySeed(provider, body, seed, { onUnsupported, onWarning });
      return onWarning.mock.calls.map(([{ code }]) => code);
    };
    expect(codes("anthropic", {}, 7, "warn")).toEqual(["seed-omitted"]);
    expect(codes("anthropic", {}, 7, "omit")).toEqual([]);
    expect(codes("groq", { temperature: 0 }, 7)).toEqual(["temperature-zero"]);
    expect(codes("gemini", { generationConfig: { temperature: 0 } }, 7)).toEqual(["temperature-zero"]);
    expect(codes("groq", { temperature: 0 }, undefined)).toEqual([]);
    expect(codes("groq", { temperature: 0.1 }, 7)).toEqual([]);
  });

  test("shows a warning once on the console", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    for (const seed of [1, 2]) applySeed("deepseek", {}, seed, { onUnsupported: "warn" });
    expect(warn.mock.calls).toEqual([["seedpath: deepseek takes no seed, so none is sent."]]);
    warn.mockRestore();
  });
});

describe("requestSeed", () => {
  const custom = (globalSeed, seed) => ({ globalSeed, deriveSeed: () => seed });

  test("takes any generator, and refuses a broken one", () => {
    expect(requestSeed(custom(1, 0), "a", { provider: "xai" })).toBe(1);
    expect(requestSeed(custom(undefined, undefined), "a")).toBeUndefined();
    for (const seed of [undefined, -1, Promise.resolve(1)]) {
      expect(codeOf(() => requestSeed(custom(1, seed), "a"))).toBe("invalid-derived-seed");
    }
  });

  test.each([{ trun: 1 }, { turn: "1" }, { sample: 1.5 }, { attempt: null }, { perRepetition: 0 }, 2])(
    "refuses the options %o",
    (options) => expect(codeOf(() => requestSeed(run, "a", options))).toBe("invalid-options"),
  );
});

describe("checkProviderAdapter", () => {
  test.each(ids)("passes ours for %s", async (id) => {
    const check = await checkProviderAdapter(id, (body, seed) => applySeed(id, body, seed, { onWarning() {} }).body);
    expect(check).toMatchObject({ ok: true, failures: [] });
    expect(check.cases).toBeGreaterThan(5);
  });

  const right = (id) => (body, seed) => applySeed(id, body, seed, { onWarning() {} }).body;
  test.each([
    ["mistral", "sent", (body, seed) => ({ ...body, seed })],
    ["groq", "seed-0", (body, seed) => right("groq")(body, seed || undefined)],
    ["ollama", "siblings", async (body, seed) => ({ ...body, options: { seed } })],
    ["anthropic", "refused", (body) => body],
    ["groq", "sent", (body, seed) => Object.assign(body, right("groq")(body, seed))],
    ["groq", "unseeded", () => undefined],
    ["groq", "sent", () => Promise.reject(new Error("no"))],
  ])("fails a wrong one for %s at %s", async (id, name, adapter) => {
    const { ok, failures } = await checkProviderAdapter(id, adapter);
    expect(ok).toBe(false);
    expect(failures.map((failure) => failure.id)).toContain(`providers/${id}/${name}`);
  });

  test("refuses an id without vectors", async () => {
    await expect(checkProviderAdapter("openai", (body) => body)).rejects.toMatchObject({ code: "unknown-provider" });
  });
});
