import { errorAtLine, InputError, type TextChunks } from "@seedpath/audit/internal";
import * as yaml from "js-yaml";
import { MAX_DEPTH, MAX_YAML_LENGTH } from "../limits.js";
import { tasksOfDocument } from "./documents.js";
import { isList, NULL, type Reading, type Scalar, type Task, type Tasks, type Value } from "./task.js";
import { tooLong, wholeText } from "./whole-text.js";

type Node = string | null | Scalar | Node[] | Map<Node, Node>;

/** The same tag, but its values keep their spelling, so that `007` and `1.10` stay the ids that they look like. */
const asWritten = (tag: yaml.ScalarTagDefinition): yaml.TagDefinition =>
  yaml.defineScalarTag<Scalar>(tag.tagName, {
    ...tag,
    resolve(text, isExplicit, name) {
      const data = tag.resolve(text, isExplicit, name);
      return data === yaml.NOT_RESOLVED ? data : { kind: "scalar", text, isId: true, data };
    },
  });

// Harnesses have tags of their own, such as `!function`. Their values are of no use as ids, but may stand beside them.
const ownTag = yaml.defineScalarTag<Scalar>("", {
  matchByTagPrefix: true,
  identify: () => false,
  resolve: (text, _isExplicit, name) => ({ kind: "scalar", text: `${name} ${text}`, isId: false, data: undefined }),
});

const SCHEMA = yaml.CORE_SCHEMA.withTags(
  [yaml.boolCoreTag, yaml.intCoreTag, yaml.floatCoreTag].map(asWritten),
  [yaml.mergeTag, yaml.realMapTag, ownTag],
  [yaml.seqTag, yaml.realMapTag].map((tag) => ({ ...tag, tagName: "", matchByTagPrefix: true })),
);

/** YAML aliases let a few lines expand to any amount of text, so the limits are applied to the expanded text. */
function checkExpansion(root: Node): void {
  const known = new Map<Node, [length: number, height: number]>();
  function measure(node: Node, depth: number): [length: number, height: number] {
    if (typeof node === "string") return [node.length + 1, 0];
    if (node === null || "kind" in node) return [(node?.text.length ?? 0) + 1, 0];
    let [length, height] = known.get(node) ?? [1, 0];
    if (depth + height > MAX_DEPTH) throw new InputError(`the YAML is nested deeper than the limit of ${MAX_DEPTH}.`);
    if (known.has(node)) return [length, height];
    for (const child of Array.isArray(node) ? node : [...node.keys(), ...node.values()]) {
      const [childLength, childHeight] = measure(child, depth + 1);
      length += childLength;
      height = Math.max(height, childHeight + 1);
    }
    if (length > MAX_YAML_LENGTH) throw tooLong("with its aliases written out, the YAML", MAX_YAML_LENGTH);
    known.set(node, [length, height]);
    return [length, height];
  }
  measure(root, 0);
}

function nameOf(key: Node): string {
  if (key === null || typeof key === "string") return String(key);
  if ("kind" in key) return key.text;
  throw new InputError('a key is itself a list or a mapping. A template such as {{name}} needs quotes: "{{name}}".');
}

function toValue(node: Node): Value {
  if (Array.isArray(node)) return { kind: "list", items: () => node.map((item) => ({ value: toValue(item) })) };
  if (!(node instanceof Map)) return node ?? NULL;
  return { kind: "fields", names: [...node.keys()].map(nameOf), values: [...node.values()].map(toValue) };
}

function load(text: string): Node[] {
  try {
    return yaml.loadAll(text, {
      schema: SCHEMA,
      maxDepth: MAX_DEPTH,
      maxTotalMergeKeys: MAX_YAML_LENGTH / 4,
    }) as Node[];
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    throw errorAtLine((error.mark?.line ?? 0) + 1, `this is not YAML that we can read (${error.reason}).`);
  }
}

export async function tasksFromYaml(text: TextChunks, reading: Reading): Promise<Tasks> {
  const nodes = load(await wholeText(text, "the YAML", MAX_YAML_LENGTH)).filter((node) => node !== null);
  checkExpansion(nodes);
  const tasksOf = (node: Node): Task[] => {
    const value = toValue(node);
    // YAML joins the lines of a plain list of ids into one text.
    if (!(node instanceof Map || isList(value))) {
      throw new InputError(
        "the YAML is a single string, and not a list or mapping. For a plain list of ids, pass --format lines.",
      );
    }
    // Several documents are like the lines of JSON Lines.
    const isTask = nodes.length > 1 && reading.records === undefined && !isList(value);
    return isTask ? [{ value }] : tasksOfDocument({ value }, reading);
  };
  return { unit: "task", batches: nodes.map(tasksOf) };
}
