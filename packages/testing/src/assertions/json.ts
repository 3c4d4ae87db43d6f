import { fail } from "node:assert";
import { excerpt, show } from "./show.js";

/** Asserts that the whole text is JSON, and gives its value. A Markdown fence or a word around it fails. */
export function assertJson(text: string | null | undefined): unknown {
  if (typeof text !== "string") fail(`The output is ${show(text)}, not JSON text.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    // Where V8 gives no position, its message quotes the place or says that the text ended.
    const { message } = error as SyntaxError;
    const at = Number(/at position (\d+)/.exec(message)?.[1] ?? (message.includes("end of JSON") ? text.length : 0));
    fail(`The output is not JSON: ${show(message)}\n  in ${excerpt(text, at)}`);
  }
}
