// promptfoo's `file://` references, which may stand anywhere in a test's vars or a provider's config.
import { relative, resolve, sep } from "node:path";
import { isJsonObject, type JsonObject } from "../../json/fields.js";

const FILE = "file://";

function mapPaths(value: unknown, rewrite: (path: string) => string): unknown {
  if (typeof value === "string") return value.startsWith(FILE) ? FILE + rewrite(value.slice(FILE.length)) : value;
  if (Array.isArray(value)) return value.map((item) => mapPaths(item, rewrite));
  // A config that is written in JavaScript may hold instances of classes, which a copy would break.
  if (!isJsonObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, mapPaths(member, rewrite)]));
}

/**
 * Makes file paths relative. promptfoo makes the paths in a test's vars absolute, and absolute paths differ between
 * machines.
 */
export function withPortablePaths(vars: JsonObject, basePath: string): JsonObject {
  return mapPaths(vars, (path) => relative(basePath, resolve(basePath, path)).replaceAll(sep, "/")) as JsonObject;
}

/**
 * promptfoo's command and its library are two copies of one program. The wrapped provider comes from the library, which
 * does not know the configuration's folder during a call, and would look for files in the working directory.
 */
export function withAbsolutePaths(config: JsonObject, basePath: string): JsonObject {
  return mapPaths(config, (path) => resolve(basePath, path)) as JsonObject;
}
