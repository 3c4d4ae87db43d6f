import { loadCases } from "@seedpath/spec";
import fc, { type Arbitrary } from "fast-check";
import { call, type FuzzInputs, globalSeed, index, listOf, mostly, object, orNull, scheme, text } from "./values.js";

interface Endpoint {
  provider: string;
  path: string;
  reply: string;
  /** A request with a whole tool loop. */
  body: Record<string, unknown>;
}

/** Each protocol's own items come from the vectors, so that the labels of every record are tried. */
function endpoints(): Endpoint[] {
  return loadCases("calls")
    .filter(({ id }) => id.endsWith("-agent"))
    .map(({ input }) => {
      const last = (input.calls as { path: string; reply: string; body: string }[]).at(-1);
      const { path = "", reply = "", body = "{}" } = last ?? {};
      return { provider: String(input.provider), path, reply, body: JSON.parse(body) };
    });
}

const label = fc.constantFrom(
  "user",
  "USER",
  "system",
  "assistant",
  "Model",
  "tool",
  "tool_result",
  "x_call",
  "text",
  null,
  1,
);
const scalar = fc.oneof(text, fc.constantFrom("on 2026", "", null, true, 1, 0.5));

function content(depth: number): Arbitrary<unknown> {
  if (depth === 0) return scalar;
  const inner = content(depth - 1);
  const members = {
    role: label,
    type: label,
    text: scalar,
    content: inner,
    parts: inner,
    images: inner,
    id: scalar,
    other: inner,
  };
  return fc.oneof(scalar, listOf(inner, 0, 2), fc.record(members, { requiredKeys: [], noNullPrototype: true }));
}

/** Each list of the request becomes a mix of its own items and of odd ones. */
function bodyLike({ body }: Endpoint): Arbitrary<string> {
  const members = Object.entries(body).map(([name, value]) => {
    const like = Array.isArray(value)
      ? listOf(fc.oneof(fc.constantFrom(...value), content(2)), 0, 6)
      : fc.constant(value);
    return [name, mostly(like, content(2))] as const;
  });
  const extras = { user: fc.constantFrom("a", "b"), seed: fc.constantFrom(undefined, undefined, 5, 6) };
  return object({ ...Object.fromEntries(members), ...extras }).map((value) => JSON.stringify(value));
}

const encoded = fc.oneof(fc.constant("t"), text.filter((value) => value !== "").map(encodeURIComponent));
const headers = fc.oneof(
  fc.constant({}),
  fc.record(
    { "Seedpath-Task": encoded, "seedpath-repetition": index, "SEEDPATH-NAME": encoded },
    { requiredKeys: [], noNullPrototype: true },
  ),
);

/** The calls of a run choose among a few requests, so that many are identical. */
function callsTo(endpoint: Endpoint, depth: number, requests: object[]): Arbitrary<object[]> {
  const { path, reply } = endpoint;
  const during = depth === 0 ? fc.constant([]) : callsTo(endpoint, depth - 1, requests);
  const ending = fc.constantFrom(
    { status: 200, reply },
    { status: 200, reply },
    { status: 200, reply: "{}" },
    { status: 429, reply },
    { status: null, reply: "" },
  );
  const one = fc.tuple(fc.constantFrom(...requests), during, ending);
  return listOf(
    one.map(([request, inner, end]) => ({ path, ...request, during: inner, ...end })),
    depth === 2 ? 1 : 0,
    2,
  );
}

function runInput(endpoint: Endpoint): Arbitrary<{ calls: object[] }> {
  return object({
    provider: fc.constant(endpoint.provider),
    scheme,
    global_seed: fc.option(globalSeed, { freq: 10 }),
    task: fc.oneof(fc.constant("t"), text),
    repetition: mostly<string | null>(index, fc.constant(null)),
    prefix: orNull(fc.constantFrom("team", "a/b", " ")),
    name: fc.constantFrom("agent", "a/turn/1", " "),
    constant: fc.boolean(),
    by_content: fc.boolean(),
    replace: fc.boolean(),
    ignore_fields: listOf(fc.constantFrom("user", "messages.0", "messages.*.role", "input.*.id", "system"), 0, 2),
    ignore_texts: listOf(fc.constantFrom("2026", "a", "id"), 0, 1),
    calls: listOf(object({ headers, body: bodyLike(endpoint) }), 1, 2).chain((requests) =>
      callsTo(endpoint, 2, requests),
    ),
  });
}

function replyInput(): Arbitrary<object> {
  const choice = object({
    index: fc.nat(1),
    message: content(3).map((value) => value ?? ""),
    finish_reason: fc.constant("stop"),
  });
  const blocks = listOf(object({ input: content(2), text: content(1), index: fc.constantFrom(0, 1, "a") }), 0, 2);
  const asInput = (provider: string, path: string) => (reply: object) => ({
    provider,
    path,
    request: {},
    reply: { text: JSON.stringify(reply) },
  });
  return fc.oneof(
    object({ choices: listOf(choice, 1, 2) }).map(asInput("openai-chat", "/v1/chat/completions")),
    object({ content: blocks, stop_reason: fc.constant("end_turn") }).map(asInput("anthropic", "/v1/messages")),
  );
}

export const calls: FuzzInputs = () => {
  const runs = fc.oneof(...endpoints().map(runInput));
  const oneCall = runs.map((input) => ({ ...input, calls: input.calls.slice(0, 1) }));
  return fc.oneof(
    { arbitrary: call("run", runs), weight: 3 },
    call("recording_key", oneCall),
    call("reply_digest", replyInput()),
  );
};
