import { expect, test } from "vitest";
import { incompatibilities } from "./api-compatibility.js";

const released = `
\`\`\`ts
interface Options {
    size?: number;
    mode?: "a" | "b";
}
export interface Result {
    seed: number;
    code: "x" | "y";
}
export abstract class Base {
    abstract name(): string;
}
export class Stream extends Base {
    constructor(seed: number | bigint);
    name(): string;
    draw(bound: number | string, options?: Options): Result;
    protected step(): number;
}
export function use(stream: Stream, { fast }?: { fast?: boolean }): number;
export const LIMIT: number;
\`\`\`
`;

function after(before, replacement) {
  expect(released).toContain(before);
  return incompatibilities(released, released.replaceAll(before, replacement)).join("\n");
}

test.each([
  ["export const LIMIT", "const LIMIT", "LIMIT is no longer exported"],
  ["export interface Result", "interface Result", "Result is no longer exported"],
  ["LIMIT: number", "LIMIT: bigint", "LIMIT has changed"],
  ["    size?: number;\n", "", "Stream has lost its member size"],
  ['"x" | "y"', '"x" | "z"', 'Result has lost the value "y"'],
  ["size?: number", "size: number", "Stream has changed"],
  ['"a" | "b"', '"a"', "Stream has changed"],
  ["    seed: number;", "    seed?: number;", "Stream has changed"],
  ["bound: number | string", "bound: number", "Stream has changed"],
  [", options?: Options", "", "parameter 2 of draw"],
  ["seed: number | bigint", "seed: number", "Stream has changed"],
  ["protected step(): number;", "", "Stream has changed"],
  ["{ fast }?: { fast?: boolean }", "options?: { quick?: boolean }", "use has lost its member fast"],
  ["abstract name(): string;", "abstract name(): string;\n    abstract id: number;", "new abstract member id"],
])("finds the change of %j to %j", (before, replacement, problem) => {
  expect(after(before, replacement)).toContain(problem);
});

test.each([
  ["size?: number;", "size?: number | bigint;\n    axis?: number;"],
  ["    seed: number;", "    seed: number;\n    path: string;"],
  ["protected step(): number;", "protected step(): number;\n    clone(): Stream;"],
  ['"x" | "y"', '"x" | "y" | "z"'],
  ["Options", "DrawOptions"],
])("allows the change of %j to %j", (before, replacement) => expect(after(before, replacement)).toBe(""));
