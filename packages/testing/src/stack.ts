import type { AnyFunction } from "./outcome.js";

type Formatter = typeof Error.prepareStackTrace | undefined;

/** The `stack` of an error made now, with at most `limit` frames, from the caller of `above` outwards. */
function captureStack(above: AnyFunction, limit: number, format: Formatter): unknown {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: format, stackTraceLimit: limit });
  try {
    const error = new Error();
    Error.captureStackTrace(error, above);
    return error.stack;
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

/** The calls that led to `above`, innermost first, as `format` prints them. Without one, the engine's own is used. */
export function callsTo(above: AnyFunction, format?: Formatter): string[] {
  const stack = String(captureStack(above, Number.POSITIVE_INFINITY, format));
  return stack.match(/(?<=^\s+at ).*/gm) ?? [];
}

/** The call to `above`, as the engine sees it. */
export function callSiteOf(above: AnyFunction): NodeJS.CallSite | undefined {
  return captureStack(above, 1, (_error, sites) => sites[0]) as NodeJS.CallSite | undefined;
}

/** V8 does not call `Error.prepareStackTrace` from within itself. */
export function isFormattingStack(): boolean {
  return captureStack(isFormattingStack, 0, () => false) !== false;
}
