// Needs symbolic links, which Windows allows only with a privilege.
import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Recordings, seededFetch } from "../src/index.js";
import { post, scratch, serve } from "./fake-server.js";

const CHAT = "/v1/chat/completions";

test("a link to nothing in a recording's place is reported before any call", async () => {
  const [recordings, { url, requests }] = [new Recordings(scratch()), await serve()];
  const ask = () => post(seededFetch({ provider: "openai-chat", seed: 7, recordings }), url + CHAT, {});
  await ask();
  const path = join(recordings.folder, readdirSync(recordings.folder)[0]);
  rmSync(path);
  symlinkSync(`${path}.gone`, path);
  await expect(ask()).rejects.toMatchObject({ code: "damaged-recording", message: expect.stringContaining("link") });
  expect(requests).toHaveLength(1);
});
