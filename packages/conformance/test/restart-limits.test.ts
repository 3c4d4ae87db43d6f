import { expect, test } from "vitest";
import { limitReached } from "../src/restart-limits.js";

const inARow = (kind, length) => Array.from({ length }, () => ({ kind, replies: 7 }));
const scattered = (kind, length) => Array.from({ length }, (_, replies) => ({ kind, replies }));

test.each([
  ["3 hangs in a row", inARow("hang", 3)],
  ["3 hangs in a row", [...inARow("hang", 2), ...inARow("crash", 1), ...inARow("hang", 1)]],
  ["10 hangs", scattered("hang", 10)],
  ["50 crashes", inARow("crash", 50)],
  ["50 crashes", scattered("crash", 50)],
])("a run is given up at %s, and no sooner", (limit, interruptions) => {
  expect([limitReached(interruptions.slice(0, -1)), limitReached(interruptions)]).toEqual([undefined, limit]);
});
