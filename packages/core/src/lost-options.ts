// Scoping builds a subclass again from the options that reached `super`. A constructor that keeps one back would
// silently fall back to its default, and so give other seeds.
import { SeedingError } from "./errors.js";

/** Builds the subclass once more, and tells which of its own options reached `super`. */
type Rebuild = (options: object) => { fields: object; ownOptions: object };

export function lostInScoping(className: string, what: string): SeedingError {
  const mend = "Take one options object and pass all of it to super(), or override withContext().";
  return new SeedingError("invalid-subclass", `${className} loses ${what} when it is scoped. ${mend}`);
}

/** The name of an option or field that a copy of `fields`, rebuilt from `options`, would lack. */
export function findLostOption(fields: object, options: object, rebuild: Rebuild): string | undefined {
  const askedFor = new Set<string>();
  const watched = new Proxy(options, {
    get(target, key) {
      if (typeof key === "string" && !(key in target)) askedFor.add(key);
      return Reflect.get(target, key);
    },
  });
  const copy = rebuild(watched).fields;
  // Any other difference may be a serial number or a time of creation.
  const isBlank = (value: unknown): boolean => value === undefined || value === "";
  const blanked = Object.entries(fields).find(([key, value]) => !isBlank(value) && isBlank(Reflect.get(copy, key)));
  if (blanked || askedFor.size === 0) return blanked?.[0];

  // The constructor wanted options that never reached `super`. Either nobody gave them, or it keeps them back.
  const offered = Object.fromEntries([...askedFor].map((key) => [key, undefined]));
  const { ownOptions } = rebuild({ ...options, ...offered });
  return [...askedFor].find((key) => !(key in ownOptions));
}
