// Another hash, with scoping, checks and the log left to the default generator.
// Check it: npx seedpath conform --generator examples/md5-generator.js
import { createHash } from "node:crypto";
import { DefaultSeedGenerator } from "seedpath";

export default class Md5Generator extends DefaultSeedGenerator {
  /** `components` is [global seed, task, repetition, path], without the repetition for a constant seed. */
  computeSeed(_fullPath, components) {
    // As a JSON list, so that no character can move from one component to the next.
    const message = JSON.stringify(components.map(String));
    return createHash("md5").update(message).digest().readUInt32BE(0) & 0x7fffffff;
  }
}
