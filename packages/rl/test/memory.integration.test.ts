import { expect, test } from "vitest";
import { bytesKeptByEpisodes } from "../../../tools/bench/suites/episodes.js";

test("a million episodes keep less than a byte each", () => expect(bytesKeptByEpisodes()).toBeLessThan(1e6));
