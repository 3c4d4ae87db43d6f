import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { protocolTable } from "@seedpath/spec/protocol-table";
import schema from "@seedpath/spec/schemas/protocols.schema.json" with { type: "json" };
import { Ajv } from "ajv";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { listProviders } from "../src/index.js";

test.each(["index.js", "carriers/ai-sdk/index.js"])(
  "%s bundles without Node, and loads no vendor's SDK",
  async (entry) => {
    const entryPoints = [join(import.meta.dirname, "../dist", entry)];
    const { metafile } = await build({
      entryPoints,
      bundle: true,
      platform: "neutral",
      format: "esm",
      write: false,
      metafile: true,
    });
    const inputs = Object.keys(metafile.inputs);
    expect(inputs.some((path) => path.endsWith("provider-table.js"))).toBe(true);
    expect(inputs.filter((path) => /node_modules\/(?!@noble\/hashes|eventsource-parser)/.test(path))).toEqual([]);
  },
);

const source = join(import.meta.dirname, "../src");
const LAYERS = ["json", "protocols", "requests", "carriers", "stores", "tools"];
const files = LAYERS.flatMap((layer) =>
  readdirSync(join(source, layer), { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => ({ name: join(layer, name), code: readFileSync(join(source, layer, name), "utf8") })),
);

test("each layer imports only the layers below it", () => {
  const heightOf = (path) => LAYERS.indexOf(path.split(sep)[0]);
  const upwards = files.flatMap(({ name, code }) =>
    [...code.matchAll(/from "(\.[^"]+)"/g)]
      .map(([, specifier]) => relative(".", join(dirname(name), specifier)))
      .filter((target) => heightOf(target) < 0 || heightOf(target) > heightOf(name))
      .map((target) => `${name} imports ${target}`),
  );
  expect([files.length > 30, upwards]).toEqual([true, []]);
});

test("only the tables know providers, and they fit each other", () => {
  const rows = listProviders();
  const withoutComments = (code) => code.replace(/^\s*(\/\/|\/?\*).*$/gm, "");
  // One message gives this id as an example, and the middleware checks an early seed against its range, the widest.
  const ids = rows.map(({ id }) => id).filter((id) => id !== "openai-chat");
  expect(
    files.filter(({ code }) => ids.some((id) => withoutComments(code).includes(`"${id}"`))).map(({ name }) => name),
  ).toEqual([]);
  const ajv = new Ajv({ allowUnionTypes: true });
  expect(ajv.validate(schema, protocolTable), ajv.errorsText()).toBe(true);
  expect(rows.filter(({ protocol }) => !protocolTable.protocols.some(({ id }) => id === protocol))).toEqual([]);
  expect(rows.flatMap(({ also_serves = [] }) => also_serves).filter((id) => !ids.includes(id))).toEqual([]);
});
