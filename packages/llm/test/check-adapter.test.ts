import { loadCases } from "@seedpath/spec";
import { UNREPRESENTABLE_IN_JAVASCRIPT } from "@seedpath/spec/answer";
import { expect, test } from "vitest";
import { decodeSeed } from "../src/case-inputs.js";
import { checkProviderAdapter, defineProvider, listProviders } from "../src/index.js";
import { casesFor } from "../src/tools/adapter-cases.js";

const vectors = loadCases("providers").filter(
  ({ op, input, needs }) =>
    op === "apply_seed" && input.on_unsupported === "error" && !UNREPRESENTABLE_IN_JAVASCRIPT.includes(needs),
);

test.for(listProviders())("the cases that are built from the row of $id are its vectors", (row) => {
  const own = vectors.filter(({ id }) => id.startsWith(`providers/${row.id}/`));
  expect(casesFor(row)).toEqual(
    own.map(({ id, rule, hunts, input, expected }) => ({
      id,
      rule,
      hunts,
      body: input.body,
      seed: decodeSeed(input.seed),
      sent: expected.value?.body,
    })),
  );
});

const gateway = defineProvider("openai-compatible", {
  id: "gateway",
  wire_field: "sampling.seed",
  min: 100,
  max: 999,
  reserved: [500],
});

function adapterWith({
  fits = (seed) => seed >= 100 && seed <= 999 && seed !== 500,
  place = (old, seed) => ({ ...old, seed }),
}) {
  const isObject = (value) => typeof value === "object" && !Array.isArray(value);
  return (body, given) => {
    if (given === undefined) return body;
    const seed = body.sampling?.seed ?? given;
    if (![given, seed].every((each) => Number.isSafeInteger(each) && fits(each))) throw new Error("bad seed");
    if (!isObject(body) || !isObject(body.sampling ?? {})) throw new Error("bad body");
    return { ...body, sampling: place(body.sampling, seed) };
  };
}

test("a right adapter for a gateway of one's own passes", async () => {
  expect(await checkProviderAdapter(gateway, adapterWith({}))).toMatchObject({ ok: true, failures: [] });
});

test.for([
  ["seed-500", { fits: (seed) => seed >= 100 && seed <= 999 }],
  ["seed-1000", { fits: (seed) => seed >= 100 && seed <= 1000 && seed !== 500 }],
  ["seed-100", { fits: (seed) => seed > 100 && seed <= 999 && seed !== 500 }],
  ["siblings", { place: (_old, seed) => ({ seed }) }],
  ["sent", { fits: () => false }],
])("a wrong one fails the case %s", async ([name, mistake]) => {
  const { failures } = await checkProviderAdapter(gateway, adapterWith(mistake));
  expect(failures.map(({ id }) => id)).toContain(`providers/gateway/${name}`);
});

test("a changed row that keeps its id is judged by its changes", async () => {
  const widened = defineProvider("groq", { max: 2 ** 32 - 1 });
  expect(casesFor(widened).find(({ seed }) => seed === 2 ** 31).sent).toMatchObject({ seed: 2 ** 31 });
});
