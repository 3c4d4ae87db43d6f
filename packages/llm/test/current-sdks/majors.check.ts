// Without this, a fault in the configuration would run the older majors a second time and still pass.

import { createOpenAI } from "@ai-sdk/openai";
import { GoogleGenAI } from "@google/genai";
import { generateText } from "ai";
import { VERSION } from "openai/version";
import { expect, test } from "vitest";
import { serve } from "../fake-server.js";

test("these are the current majors, on Node 24", async () => {
  const { url, requests } = await serve();
  await generateText({ model: createOpenAI({ apiKey: "k", baseURL: url }).chat("m"), prompt: "Hi" });
  await new GoogleGenAI({ apiKey: "k", vertexai: false, httpOptions: { baseUrl: url } }).models.generateContent({
    model: "m",
    contents: "Hi",
  });
  const agents = requests.map(({ headers }) => headers["user-agent"]).join(" ");
  expect(`node/${process.versions.node} openai/${VERSION} ${agents}`).toMatch(
    /^node\/24\..* openai\/7\..* ai\/7\..* google-genai-sdk\/3\./,
  );
});
