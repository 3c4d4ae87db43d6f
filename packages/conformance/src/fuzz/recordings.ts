import { loadCases } from "@seedpath/spec";
import fc, { type Arbitrary } from "fast-check";
import { call, decimal, type FuzzInputs, listOf, object, orNull, text } from "./values.js";

const NAMES = [
  "properties",
  "tools",
  "headers",
  "mcp_servers",
  "authorization_token",
  "user",
  "a",
  "b",
  "1",
  "10",
  "2",
];

const name = fc.oneof({ arbitrary: fc.constantFrom(...NAMES), weight: 4 }, text);
const space = fc.constantFrom("", "", " ", "\n");

const scalar = fc.oneof(
  text.map((value) => JSON.stringify(value)),
  decimal(-(2n ** 70n), 2n ** 70n),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value.toExponential()),
  fc.constantFrom("null", "true", "1.0", "0.70", '"\\u00e9 on 2026"'),
);

/** JSON as text, since its spelling, its order and its repeated keys are what is tested. */
function objectText(depth: number): Arbitrary<string> {
  const nested =
    depth === 0 ? [] : [objectText(depth - 1), listOf(objectText(depth - 1), 0, 2).map((items) => `[${items}]`)];
  const member = fc
    .tuple(name, space, fc.oneof(scalar, ...nested))
    .map(([key, gap, value]) => `${JSON.stringify(key)}:${gap}${value}`);
  return listOf(member, 0, 3).map((members) => `{${members}}`);
}

const field = listOf(fc.constantFrom(...NAMES, "*", "0"), 1, 3).map((keys) => keys.join("."));

const keyInput = object({
  provider: fc.constant("anthropic"),
  seed: orNull(decimal(-(2n ** 53n) + 1n, 2n ** 53n - 1n)),
  url: fc.constantFrom("/v1/messages", "/a/v1/messages?beta=true&key=k", "http://localhost/v1/messages?alt=sse"),
  headers: fc.constantFrom({}, { "Anthropic-Beta": "a,b", authorization: "k" }),
  body: objectText(3),
  ignore_fields: listOf(field, 0, 2),
  ignore_texts: listOf(fc.constantFrom("2026", "a", "."), 0, 2),
});

/** The streams of the vectors with some of their events left out, and the other replies cut short. */
function replyInput(): Arbitrary<object> {
  const inputs = loadCases("recordings").flatMap(({ input }) => {
    const { text: body } = Object(input.reply) as { text?: string };
    return body === undefined ? [] : [{ input, body }];
  });
  return fc
    .tuple(fc.constantFrom(...inputs), listOf(fc.nat(5), 0, 2), fc.nat(400))
    .map(([{ input, body }, dropped, length]) => {
      const events = body.split(/(?<=\n\n)/);
      const kept =
        events.length > 1 ? events.filter((_, index) => !dropped.includes(index)).join("") : body.slice(0, length);
      return { ...input, reply: { text: kept } };
    });
}

export const recordings: FuzzInputs = () => fc.oneof(call("key", keyInput), call("succeeded", replyInput()));
