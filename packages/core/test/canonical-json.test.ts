import { expect, test } from "vitest";
import { canonicalJson } from "../src/index.js";

test("sorts keys by UTF-16 code unit, and prints numbers and texts as RFC 8785 does", () => {
  const value = { "\ufb33": 1e21, "\u{1f600}": [1.0, -0, 1e-7], 9: "\u00e9\n\u007f", 10: null, a: Number.NaN };
  expect(canonicalJson(value)).toBe('{"10":null,"9":"\u00e9\\n\u007f","a":null,"\u{1f600}":[1,0,1e-7],"\ufb33":1e+21}');
});

test("keeps every digit of a bigint, and a key named __proto__", () => {
  expect(canonicalJson([2n ** 64n, JSON.parse('{"__proto__":1}'), Object.create(null)])).toBe(
    '[18446744073709551616,{"__proto__":1},{}]',
  );
});

const holdsItself = [];
holdsItself.push(holdsItself);

test.each([[undefined], [{ a: undefined }], [Array(1)], [new Date(0)], [new Map()], [() => 1], [holdsItself]])(
  "refuses what JSON.stringify would drop or change, case %#",
  (value) => expect(() => canonicalJson(value)).toThrow(expect.objectContaining({ code: "invalid-text" })),
);
