// Keeps keys out of the probe's report and errors.
import { globSource } from "../../json/patterns.js";

/** A key this long is no ordinary word, so it is masked even inside one. A dummy key such as `ollama` is shorter. */
const MIN_UNMISTAKABLE = 16;
/** Segments such as `v1` and `openai` are shorter than any key. */
const MIN_SECRET_SEGMENT = 8;
const MAX_LENGTH = 300;

export interface Masks {
  /** For the name of a model or a fingerprint. */
  label(text: string): string;
  /** For an error, which may quote the address. Some gateways take their key as a segment of the path. */
  message(text: string): string;
}

function masking(secrets: string[]): (text: string) => string {
  const spellings = secrets.flatMap((secret) => [secret, encodeURIComponent(secret)]).filter(Boolean);
  const sources = spellings
    .sort((a, b) => b.length - a.length)
    .map((secret) =>
      secret.length >= MIN_UNMISTAKABLE ? globSource(secret, "\\*") : `(?<!\\w)${globSource(secret, "\\*")}(?!\\w)`,
    );
  return (text) => {
    const masked = sources.length > 0 ? text.replace(new RegExp(sources.join("|"), "g"), "[key]") : text;
    const line = masked.replace(/[\s\p{Cc}]+/gu, " ").trim();
    return line.length > MAX_LENGTH ? `${line.slice(0, MAX_LENGTH)}...` : line;
  };
}

export function masksFor(baseUrl: URL, apiKey: string | undefined): Masks {
  const inQuery = [...baseUrl.searchParams].filter(([name]) => /key|token|secret|sig|^code$/i.test(name));
  const keys = [apiKey ?? "", ...inQuery.map(([, value]) => value)];
  const segments = baseUrl.pathname.split("/").filter(({ length }) => length >= MIN_SECRET_SEGMENT);
  return { label: masking(keys), message: masking([...keys, ...segments]) };
}
