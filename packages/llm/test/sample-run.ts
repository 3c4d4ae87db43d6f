import { DefaultSeedGenerator } from "@seedpath/core";
import { Recordings, seededFetch } from "../src/index.js";

/** A small run that uses all that release 0.2 added to a recording's key. It gives the bodies of the replies. */
export async function sampleRun(folder, mode, fetch) {
  const recordings = new Recordings(folder, { mode, calls: "all", ignore: ["user", /\d{4}-\d\d-\d\d/] });
  const seeds = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t").forRepetition(1);
  const seeded = seededFetch({ provider: "openai-chat", seeds, name: "agent", recordings, fetch });
  const post = async (path, body) =>
    (await seeded(`http://127.0.0.1/v1${path}`, { method: "POST", body: JSON.stringify(body) })).json();
  const today = new Date().toISOString().slice(0, 10);
  const question = { model: "m", user: mode, messages: [{ role: "user", content: `It is ${today}.` }] };
  const schema = { properties: { reasoning: {}, answer: {} } };
  return [
    await post("/chat/completions", question),
    await post("/chat/completions", question),
    await post("/chat/completions", {
      ...question,
      messages: [...question.messages, { role: "assistant", content: "Yes." }, { role: "user", content: "Why?" }],
      response_format: { type: "json_schema", json_schema: { schema } },
    }),
    await post("/embeddings", { model: "e", input: "Yes." }),
  ];
}
