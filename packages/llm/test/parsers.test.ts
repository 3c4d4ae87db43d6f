// Our own parsers against those that they stand in for, and the reader of replies with its chunks cut anywhere.
import { loadCases } from "@seedpath/spec";
import { protocolTable } from "@seedpath/spec/protocol-table";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withField } from "../src/json/fields.js";
import { appendField, sourceOfField, spliceField } from "../src/json/splice.js";
import { canonicalJson, mapStrings, parseTree, printTree } from "../src/json/tree.js";
import { awsEvents } from "../src/protocols/aws-events.js";
import { protocolFor } from "../src/protocols/protocols.js";
import { ReplyReader } from "../src/protocols/reply-reader.js";
import { findProvider } from "../src/requests/providers.js";
import { findRoute } from "../src/requests/route.js";
import { awsCodec } from "./vendor-replies.js";

const settings = { seed: 3, numRuns: 1000 };

const space = fc.constantFrom("", "", " ", "\r\n\t");
const padded = (text) => fc.tuple(space, text, space).map((parts) => parts.join(""));
const units = [
  '\\"',
  "\\\\",
  "\\/",
  "\\n",
  "\\u0065",
  "\\ud83d",
  "{",
  "}",
  "[",
  "]",
  ",",
  ":",
  " ",
  "e",
  "\u00e9",
  "\u2028",
  "seed",
  "long enough to stay in its own spelling ".repeat(2),
];
const string = fc.array(fc.constantFrom(...units), { maxLength: 4 }).map((parts) => `"${parts.join("")}"`);
const key = fc.oneof(string, fc.constantFrom('"seed"', '"s\\u0065ed"', '"options"', '"__proto__"', '"1"'));
const literal = fc.constantFrom("null", "true", "false", "0", "-0", "1.0", "-1E+2", "2e-7", "12345678901234567890");

/** JSON as a program could spell it: with spaces, escapes and repeated keys. */
const { object: objectText } = fc.letrec((tie) => ({
  value: padded(fc.oneof({ maxDepth: 4 }, literal, string, tie("object"), tie("list"))),
  list: fc.tuple(space, fc.array(tie("value"), { maxLength: 3 })).map(([gap, items]) => `[${gap}${items}]`),
  object: fc
    .tuple(space, fc.array(fc.tuple(padded(key), tie("value")), { maxLength: 4 }))
    .map(([gap, members]) => `{${gap}${members.map((member) => member.join(":"))}}`),
}));

test("a tree holds what JSON.parse reads, and its canonical form forgets the spelling", () => {
  const property = fc.property(padded(objectText), (text) => {
    const tree = parseTree(text);
    expect(JSON.parse(printTree(tree))).toEqual(JSON.parse(text));
    expect(JSON.parse(canonicalJson(tree))).toEqual(JSON.parse(text));
    const respelled = (reverse) =>
      JSON.stringify(Object.fromEntries(reverse(Object.entries(JSON.parse(text)))), null, 1);
    const [forwards, backwards] = [(list) => list, (list) => list.toReversed()].map((order) =>
      canonicalJson(parseTree(respelled(order))),
    );
    expect(backwards).toBe(forwards);
    const decoded = mapStrings(tree, (value) => value);
    expect(canonicalJson(decoded)).toBe(canonicalJson(tree));
  });
  fc.assert(property, settings);
});

test("splicing a field gives what setting it in the parsed body gives, and reading it finds its spelling", () => {
  const property = fc.property(padded(objectText), fc.constantFrom("seed", "options.seed"), (text, field) => {
    const parsed = JSON.parse(text);
    const parent = field === "seed" ? parsed : (parsed.options ?? {});
    fc.pre(typeof parent === "object" && !Array.isArray(parent));
    if (!Object.hasOwn(parsed, field.split(".")[0]))
      expect(appendField(text, field, 7)).toBe(spliceField(text, field, 7));
    if ((parent.seed ?? null) === null)
      expect(JSON.parse(spliceField(text, field, 7))).toEqual(withField(parsed, field, 7));
    else expect(JSON.parse(sourceOfField(text, field))).toEqual(parent.seed);
  });
  fc.assert(property, settings);
});

function cutAt(bytes, cuts) {
  const edges = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return edges.slice(1).map((end, index) => bytes.subarray(edges[index], end));
}

test("Amazon's messages are read as Amazon's own codec writes them", () => {
  const header = fc.oneof(
    fc.boolean().map((value) => ({ type: "boolean", value })),
    fc.constantFrom("byte", "short", "integer").map((type) => ({ type, value: 7 })),
    fc.string().map((value) => ({ type: "string", value })),
    fc.uint8Array().map((value) => ({ type: "binary", value })),
    fc.constant({ type: "timestamp", value: new Date(1) }),
    fc.uuid().map((value) => ({ type: "uuid", value })),
  );
  const message = fc.record({
    headers: fc.dictionary(fc.stringMatching(/^[a-z]{1,9}$/), header),
    isEvent: fc.boolean(),
    data: fc.string({ unit: "grapheme" }),
  });
  const property = fc.property(fc.array(message), fc.array(fc.nat()), (sent, cuts) => {
    const kindOf = (isEvent) => ({ ":message-type": { type: "string", value: isEvent ? "event" : "exception" } });
    const encoded = sent.map(({ headers, isEvent, data }) =>
      awsCodec.encode({ headers: { ...headers, ...kindOf(isEvent) }, body: Buffer.from(data) }),
    );
    const frames = [];
    const framer = awsEvents((frame) => frames.push(frame));
    for (const chunk of cutAt(Buffer.concat(encoded), cuts)) framer.push(chunk);
    framer.end();
    expect(frames).toEqual(sent.map(({ isEvent, data }) => ({ name: isEvent ? undefined : "error", data })));
  });
  fc.assert(property, { ...settings, numRuns: 200 });
});

const replies = loadCases("recordings")
  .filter(({ op }) => op === "succeeded")
  .map(({ id, input: { provider, path, request, reply }, expected }) => {
    const { row, ending } = findRoute(findProvider(provider), path);
    const wantsStream = request.stream === true || /stream/i.test(ending);
    const bytes = reply.base64
      ? Buffer.from(reply.base64, "base64")
      : Buffer.from(reply.text.replaceAll('"x"', '"\u{1f600}"'));
    return {
      id,
      bytes,
      ok: expected.value,
      expectation: { protocol: protocolFor(row, ending, path), request, wantsStream, fingerprintField: null },
    };
  });

test("every protocol of a generation call has replies in the vectors", () => {
  const ids = protocolTable.protocols.map(({ id }) => id).filter((id) => !["json", "openai-embeddings"].includes(id));
  expect(new Set(replies.map(({ expectation }) => expectation.protocol.id))).toEqual(new Set(ids));
});

test("a reply's verdict is the same with its chunks cut at any byte, and at every byte", () => {
  const wrong = replies.filter(({ bytes, ok, expectation }) => {
    // Every cut costs a whole reading, so a very long reply is cut only in its first part.
    const positions = [...bytes.subarray(0, 2000).keys()];
    return [positions, ...positions.map((position) => [position])].some((cuts) => {
      const reader = new ReplyReader(expectation);
      for (const chunk of cutAt(bytes, cuts)) reader.push(chunk);
      const reply = reader.finish();
      return (reply.problem === undefined) !== ok || !bytes.equals(reply.bytes);
    });
  });
  expect(wrong.map(({ id }) => id)).toEqual([]);
});
