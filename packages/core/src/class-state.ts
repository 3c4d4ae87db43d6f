// Decides which subclasses need the check that `original.ts` describes. It reads the source text of the class, because
// nothing else shows a constructor's parameters or a class's private fields.

/** A constructor whose only parameter goes straight to `super`. */
const PASSES_ON_ITS_ARGUMENT = /constructor\s*\(\s*([\w$]+)\s*\)\s*\{\s*super\s*\(\s*\1\s*\)/;

function sourcesOf(generator: object, base: object): string[] {
  const sources: string[] = [];
  for (let type: object = generator.constructor; type !== base; type = Object.getPrototypeOf(type))
    sources.push(String(type));
  return sources;
}

/** A subclass that only adds methods has no state that scoping could lose. */
function hasState(generator: object, sources: string[]): boolean {
  if (sources.some((source) => !source.startsWith("class") || /constructor|#/.test(source))) return true;
  const isMethod = (value: unknown): boolean =>
    typeof value === "function" && sources.some((source) => source.includes(String(value)));
  return !Object.values(generator).every(isMethod);
}

function keepsEveryArgument(source: string): boolean {
  if (!source.startsWith("class") || /\barguments\b/.test(source)) return false;
  return !/constructor\s*\(/.test(source) || PASSES_ON_ITS_ARGUMENT.test(source);
}

/**
 * Whether a subclass of `base` must be compared with a rebuilt copy of itself. The comparison derives extra seeds, and
 * an object among the options may be a store or a log that would see them. So a class with such an option is not
 * compared, provided that its constructors pass every argument on to `super`.
 */
export function mayLoseState(generator: object, base: object, ownOptions: object): boolean {
  const sources = sourcesOf(generator, base);
  const sharesAnObject = Object.values(ownOptions).some((value) => Object(value) === value);
  return hasState(generator, sources) && !(sharesAnObject && sources.every(keepsEveryArgument));
}
