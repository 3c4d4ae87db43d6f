import { InputError, type TextChunks } from "@seedpath/audit/internal";

export const tooLong = (what: string, limit: number): InputError =>
  new InputError(`${what} is longer than the limit of ${limit} characters. Use JSON Lines.`);

/** For a format that can only be parsed whole. */
export async function wholeText(chunks: TextChunks, what: string, limit: number): Promise<string> {
  let text = "";
  for await (const chunk of chunks) {
    text += chunk;
    if (text.length > limit) throw tooLong(what, limit);
  }
  return text;
}
