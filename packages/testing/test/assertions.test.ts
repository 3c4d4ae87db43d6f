import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { assertCitations, assertJson, assertRedacted, assertSchema, assertToolCall } from "../src/index.js";

function failureOf(assertion) {
  try {
    assertion();
  } catch (error) {
    expect(error.name).toBe("AssertionError");
    return error.message;
  }
  throw new Error("The assertion passed");
}

const refused = expect.objectContaining({ name: "SeedingError", code: "invalid-options" });

describe("assertJson", () => {
  test("gives the value", () => expect(assertJson(' {"a": [null]}\n')).toEqual({ a: [null] }));

  const long = `{"text": "${"x".repeat(5000)}"`;
  test.for([
    ["a trailing comma", `${long}, "last": 1,}`, '"last": 1,}'],
    ["a bare word", `${long}, "last": nope}`, "nope"],
    ["a cut-off answer", `${long}, "last": [`, '"last": ['],
    ["a fence", "```json\n{}\n```", "```json"],
    ["no content", null, "null"],
  ])("shows the place of %s", ([, text, shown]) => {
    const message = failureOf(() => assertJson(text));
    expect(message).toContain(shown);
    expect(message.length).toBeLessThan(300);
  });

  test("keeps terminal escapes out of the message", () => {
    expect(failureOf(() => assertJson("\x1b[2Jhello"))).not.toContain("\x1b");
  });
});

describe.for([
  ["zod", z.object({ items: z.array(z.object({ price: z.number() })), unit: z.string().default("EUR") })],
  ["valibot", v.object({ items: v.array(v.object({ price: v.number() })), unit: v.optional(v.string(), "EUR") })],
])("assertSchema with %s", ([, schema]) => {
  test("gives the schema's output", () => {
    expect(assertSchema({ items: [] }, schema)).toEqual({ items: [], unit: "EUR" });
  });

  test("shows each offending value and its path", () => {
    const message = failureOf(() => assertSchema({ items: [{ price: 1 }, { price: "free" }, {}] }, schema));
    expect(message).toContain("output.items[1].price is 'free'");
    expect(message).toContain("output.items[2].price is undefined");
  });

  test("counts the issues that it does not list", () => {
    expect(failureOf(() => assertSchema({ items: Array(25).fill(0) }, schema))).toContain("and 15 more");
  });
});

test("assertSchema refuses a JSON Schema, and a schema that must be awaited", () => {
  expect(() => assertSchema({}, { type: "object" })).toThrow(refused);
  expect(() =>
    assertSchema(
      "a",
      z.string().refine(async () => false),
    ),
  ).toThrow(refused);
});

describe("assertToolCall", () => {
  test.for([
    { type: "function", function: { name: "refund", parameters: {} } },
    { name: "refund", input_schema: {} },
  ])("does not take a tool's definition for a call: %j", (definition) => {
    expect(failureOf(() => assertToolCall([definition], "refund"))).toContain("was not called");
  });

  const args = { order: 0, note: null };
  test.for([
    ["OpenAI Chat and Mistral", { type: "function", function: { name: "refund", arguments: JSON.stringify(args) } }],
    ["OpenAI Responses", { type: "function_call", name: "refund", arguments: JSON.stringify(args) }],
    ["Anthropic", { type: "tool_use", name: "refund", input: args }],
    ["Gemini functionCalls", { name: "refund", args }],
    ["Gemini parts", { functionCall: { name: "refund", args } }],
    ["Ollama", { function: { name: "refund", arguments: args } }],
    ["the AI SDK", { type: "tool-call", toolName: "refund", input: args }],
  ])("reads a call of %s", ([, call]) => {
    expect(assertToolCall([{ type: "text", text: "One moment" }, call], "refund", ["order", "note"])).toEqual(args);
    expect(failureOf(() => assertToolCall([call], "refund", ["amount"]))).toContain(
      "{ order: 0, note: null } lacks 'amount'",
    );
  });

  test("takes the call that has the arguments, among several", () => {
    const calls = ["{", "{}", '{"order": 7}'].map((text) => ({ name: "refund", arguments: text }));
    expect(assertToolCall(calls, "refund", ["order"])).toEqual({ order: 7 });
  });

  test.for([
    [undefined, "nor was any other"],
    [[{ name: "search", args: { query: "refund" } }], "'search' with { query: 'refund' }"],
    [[{ name: "refund", arguments: '{"order":' }], `'{"order":' is not JSON`],
    [[{ name: "refund", arguments: "[]" }], "is not an object"],
    [[{ name: "refund", args: {} }], "lacks 'constructor'"],
  ])("shows what was called instead: %j", ([calls, shown]) => {
    expect(failureOf(() => assertToolCall(calls, "refund", ["constructor"]))).toContain(shown);
  });

  test("refuses a whole response, and arguments that are no list", () => {
    expect(() => assertToolCall({ choices: [] }, "refund")).toThrow(refused);
    expect(() => assertToolCall([], "refund", { order: 7 })).toThrow(refused);
  });
});

describe("assertCitations", () => {
  test("shows only the invented ids", () => {
    const message = failureOf(() => assertCitations(["doc-1", 7, "doc-10", "doc-10"], new Set(["doc-1", "7"])));
    expect(message).toContain("cites [ 'doc-10' ]");
  });

  test("passes when all exist", () => expect(() => assertCitations(["a"], new Map([["a", 1]]).keys())).not.toThrow());

  test("refuses a text, and objects that would all read alike", () => {
    expect(() => assertCitations("a", ["a"])).toThrow(refused);
    expect(() => assertCitations([{ id: 1 }], [{ id: 2 }])).toThrow(refused);
  });
});

describe("assertRedacted", () => {
  test("reads an error's message and cause", () => {
    const error = new Error("failed", { cause: new Error("with hunter2") });
    expect(failureOf(() => assertRedacted(error, ["hunter2"]))).toContain("cause.message");
  });

  const secrets = ["rené@example.com", 4111111111111111, "a.b"];

  test.for([
    ["a long text", `${"x".repeat(999)} Write to RENÉ@example.com today`, "Write to <redacted value 0> today"],
    ["a nested number", { cards: [1, 4111111111111111] }, "output.cards[1]: '<redacted value 1>'"],
    ["a key", { "rené@example.com": { to: "a.b" } }, "output['<redacted value 0>'].to"],
    ["escaped JSON", { arguments: '{"to": "ren\\u00e9@example.com"}' }, '"to": "<redacted value 0>"'],
    ["a map", new Map([["to", "a.b"]]), "<redacted value 2>"],
  ])("finds a value in %s, and does not print it", ([, output, shown]) => {
    const message = failureOf(() => assertRedacted(output, secrets));
    expect(message).toContain(shown);
    expect(message).not.toMatch(/example\.com|4111/);
  });

  class Reply {
    #text: string;
    constructor(text) {
      this.#text = text;
    }
    read() {
      return this.#text;
    }
  }
  const showing = (members) =>
    Object.create(Object.create(Object.prototype, Object.getOwnPropertyDescriptors(members)));
  const bytes = (text) => new TextEncoder().encode(text);

  const holders = [
    ["a Buffer", (text) => Buffer.from(text)],
    ["a Buffer of UTF-16", (text) => Buffer.from(text, "utf16le")],
    ["a Buffer of Latin-1", (text) => Buffer.from(text, "latin1")],
    ["a Buffer after JSON", (text) => JSON.parse(JSON.stringify(Buffer.from(text)))],
    ["nested bytes", (text) => ({ body: bytes(text) })],
    ["an ArrayBuffer", (text) => bytes(text).buffer],
    ["a DataView", (text) => new DataView(bytes(text).buffer)],
    ["chunks of bytes", (text) => [bytes(text).slice(0, 4), bytes(text).slice(4)]],
    ["a String object", (text) => Object(text)],
    ["a symbol", (text) => Symbol(text)],
    ["a symbol's member", (text) => ({ [Symbol("state")]: text })],
    ["a hidden member", (text) => Object.defineProperty({}, "raw", { value: text })],
    ["a member of an array", (text) => Object.assign(["ok"], { raw: text })],
    ["an AggregateError", (text) => new AggregateError([new Error(text)])],
    ["a URL", (text) => new URL(`https://example.org/?${new URLSearchParams({ to: text })}`)],
    ["a percent-encoded text", (text) => encodeURIComponent(text)],
    ["a decomposed text", (text) => text.normalize("NFD")],
    ["JSON within JSON", (text) => JSON.stringify(`"${text.replace("é", "\\u00e9")}"`)],
    ["a regular expression", (text) => new RegExp(text)],
    [
      "a class's getter",
      (text) =>
        showing({
          get text() {
            return text;
          },
        }),
    ],
    ["a class's toJSON", (text) => showing({ toJSON: () => ({ text }) })],
    ["a class's toString", (text) => showing({ toString: () => text })],
  ];

  test.for(holders)("finds a value in %s, and passes another", ([, hold]) => {
    expect(failureOf(() => assertRedacted(hold("rené@example.com"), secrets))).not.toContain("example.com");
    expect(() => assertRedacted(hold("someone else"), secrets)).not.toThrow();
  });

  test.for([[""], [[]], [{}], [new Map()], [Buffer.alloc(0)]])("passes the empty output %o", ([output]) => {
    expect(() => assertRedacted(output, secrets)).not.toThrow();
  });

  test("passes a clean output, even a circular one", () => {
    const output = { text: "a-b and rené" };
    output.self = output;
    expect(() => assertRedacted(output, secrets)).not.toThrow();
  });

  test.for([
    ["a missing output", undefined, secrets],
    ["a promise", Promise.resolve("a.b"), secrets],
    ["a nested promise", { text: Promise.resolve("a.b") }, secrets],
    ["a Response", new Response("a.b"), secrets],
    ["a Blob", { file: new Blob(["a.b"]) }, secrets],
    ["a stream", new Response("a.b").body, secrets],
    [
      "an async generator",
      (async function* () {
        yield "a.b";
      })(),
      secrets,
    ],
    ["an iterator that is used up", [].values(), secrets],
    ["a method that was not called", () => "a.b", secrets],
    ["a boolean", true, secrets],
    ["an object that shows nothing", new Reply("a.b"), secrets],
    ["no values", "text", []],
    ["one Buffer as the list", "text", Buffer.from("secret")],
    ["one string as the list", "text", "secret"],
    ["an unset value", "text", [undefined]],
    ["an empty value", "text", [""]],
  ])("refuses %s", ([, output, values]) => expect(() => assertRedacted(output, values)).toThrow(refused));
});
