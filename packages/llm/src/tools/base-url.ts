import { SeedingError } from "@seedpath/core";

/** The messages leave the URL out, as it may hold a secret. */
export function checkBaseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new SeedingError(
      "invalid-options",
      "The base URL must be a whole address that starts with http:// or https://.",
    );
  }
  if (url.username || url.password) {
    throw new SeedingError(
      "invalid-options",
      "The base URL holds a user or password. Remove them, and pass an API key instead.",
    );
  }
  return url;
}
