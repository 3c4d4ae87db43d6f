import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import schema from "@seedpath/spec/schemas/recording.schema.json" with { type: "json" };
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { replyTo, scratch, serve } from "./fake-server.js";
import { runFixture } from "./run-fixture.js";

test("four processes record into one folder, one is killed, and only whole files remain", async () => {
  const [folder, seeds] = [scratch(), [...Array(40).keys()]];
  const server = await serve();
  const stalling = await serve((request, response) => {
    response.writeHead(200, { "content-type": "text/event-stream" }).write(replyTo(request).chunks[0]);
  });
  const victim = runFixture("record-worker.js", [stalling.url, folder, 0, 2, 4]);
  await expect.poll(() => stalling.requests.length, { timeout: 60_000 }).toBe(3);
  const survivors = [1, 2, 3].map(() => runFixture("record-worker.js", [server.url, folder, ...seeds]).output);
  victim.child.kill("SIGKILL");
  await expect(victim.output).rejects.toMatchObject({ signal: "SIGKILL" });

  const runs = await Promise.all(survivors);
  await server.stop();
  const replay = runFixture("record-worker.js", [server.url, folder, ...seeds], { SEEDPATH_RECORDINGS_MODE: "replay" });
  expect(runs).toEqual(Array(3).fill(await replay.output));
  const isWhole = new Ajv({ allowUnionTypes: true }).compile(schema);
  const files = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
  expect(files.map((file) => isWhole(file))).toEqual(seeds.map(() => true));
});
