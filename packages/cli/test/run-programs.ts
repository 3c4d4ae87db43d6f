export const program = (code) => ["--", process.execPath, "--input-type=module", "-e", code];
export const flags = (url, provider = "openai-chat") => [
  "run",
  "--seed",
  "42",
  "--provider",
  provider,
  "--base-url",
  url,
];

/** An unmodified program, which the real SDK points at the proxy through its own variable. */
export const asking = (extra = {}, count = 3) => `
  import OpenAI from "openai";
  if (!process.env.OPENAI_BASE_URL?.startsWith("http://127.0.0.1:")) process.exit(9);
  const client = new OpenAI({ apiKey: "mine" });
  for (let index = 0; index < ${count}; index++) {
    const messages = [{ role: "user", content: "Hi at " + (process.env.NOW ?? 0) }];
    console.log((await client.chat.completions.create({ model: "m", messages, ...${JSON.stringify(extra)} })).choices[0].message.content);
  }`;
