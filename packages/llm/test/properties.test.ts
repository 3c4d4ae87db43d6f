import { DefaultSeedGenerator } from "@seedpath/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applySeed, LLMEnsemble, listProviders, requestSeed, seededFetch } from "../src/index.js";
import { post } from "./fake-server.js";

const settings = { seed: 5, numRuns: 200 };
const small = fc.nat(4);
const request = fc.record({ name: fc.string(), turn: small, sample: small, attempt: small });
const provider = fc.constantFrom(...listProviders().filter(({ wire_field }) => wire_field !== null));
const seed = fc.integer({ min: 1, max: 2 ** 31 - 1 });
const awkward = fc.string({ unit: fc.constantFrom(...'"\\{}[],: \n\u00e9', "seed") });
const members = fc.dictionary(
  awkward.map((key) => `_${key}`),
  fc.oneof(fc.jsonValue(), awkward),
  { maxKeys: 4 },
);
const viaJson = (value) => JSON.parse(JSON.stringify(value));

/** A body with unrelated members at the top and beside each field that the provider writes. */
const bodyFor = ({ wire_field, requires }, top, siblings) => {
  const parents = [wire_field, ...Object.keys(requires)].flatMap((field) => field.split(".").slice(0, -1));
  return viaJson({ ...top, ...Object.fromEntries(parents.map((parent) => [parent, siblings])) });
};

test("adding agents, turns or samples never changes another request's seed", () => {
  const scheme = fc.constantFrom("classic", "wide");
  const property = fc.property(fc.integer(), scheme, request, fc.array(request), (globalSeed, scheme, own, others) => {
    const seedsOf = (requests) => {
      const run = new DefaultSeedGenerator({ globalSeed, scheme, taskId: "t", repIndex: 0 });
      return requests.map(({ name, ...steps }) => requestSeed(run, name, steps));
    };
    expect(seedsOf([...others, own]).at(-1)).toBe(seedsOf([own])[0]);
  });
  fc.assert(property, settings);
});

test("adding models or samples never changes the seed that a model gets", async () => {
  const ensemble = (seeds) =>
    new LLMEnsemble(seeds.map((own) => ({ name: "m", seed: own, generate: (_, { seed }) => ({ own, seed }) })));
  const property = fc.asyncProperty(
    fc.array(seed, { minLength: 1 }),
    fc.nat(),
    small,
    async (seeds, iteration, more) => {
      const replies = await ensemble(seeds).forIteration(iteration).generateSamples("p", 3);
      for (const [sample, reply] of replies.entries()) {
        expect(await ensemble([reply.own]).forIteration(iteration).generate("p", { sample })).toEqual(reply);
      }
      const longer = await ensemble(seeds)
        .forIteration(iteration)
        .generateSamples("p", 3 + more);
      expect(longer.slice(0, 3)).toEqual(replies);
    },
  );
  await fc.assert(property, { ...settings, numRuns: 50 });
});

test("applying a seed changes nothing else in a body", () => {
  const property = fc.property(provider, members, members, seed, (row, top, siblings, seed) => {
    const given = bodyFor(row, top, siblings);
    const sent = viaJson(applySeed(row.id, given, seed).body);
    for (const [field, value] of Object.entries({ [row.wire_field]: seed, ...row.requires })) {
      const [key, parent] = field.split(".").reverse();
      expect((parent ? sent[parent] : sent)[key]).toBe(value);
      delete (parent ? sent[parent] : sent)[key];
    }
    expect(sent).toEqual(bodyFor(row, top, siblings));
    expect(given).toEqual(bodyFor(row, top, siblings));
  });
  fc.assert(property, settings);
});

test("seededFetch sends what applySeed gives, and only inserts text", async () => {
  const property = fc.asyncProperty(
    provider,
    members,
    members,
    seed,
    small,
    async (row, top, siblings, seed, indent) => {
      const body = fc.sample(fc.boolean(), { seed, numRuns: 1 })[0] ? bodyFor(row, top, siblings) : viaJson(top);
      const given = JSON.stringify(body, null, indent);
      const echo = seededFetch({ provider: row.id, seed, fetch: async (_, init) => init.body });
      const sent = await post(echo, `/v1${row.paths[0]}`, given);
      expect(JSON.parse(sent)).toEqual(applySeed(row.id, body, seed).body);
      let kept = 0;
      for (const unit of sent.split("")) if (unit === given[kept]) kept++;
      expect(kept).toBe(given.length);
    },
  );
  await fc.assert(property, settings);
});
