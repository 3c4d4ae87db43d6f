import { mutantsOf } from "../patches.js";

export default mutantsOf("episodes", {
  "rl/src/vector-environment": [["member-index-in-one-byte", "index}` })", "index & 255}` })"]],
  "rl/src/episodes": [
    [
      "root-seed-0-as-disabled",
      "deriveChecked(seeds, name, { perRepetition });",
      "deriveChecked(seeds, name, { perRepetition }) || undefined;",
    ],
    [
      "disabled-count-unchecked",
      "peek(index: number = this.#nextIndex): Episode {",
      "peek(given?: number): Episode { const index = given ?? (this.#rootSeed === undefined ? Math.min(this.#nextIndex, 2 ** 53 - 1) : this.#nextIndex);",
    ],

    ["name-trimmed", "deriveChecked(seeds, name,", "deriveChecked(seeds, name.trim(),"],
    ["name-normalised", "deriveChecked(seeds, name,", "deriveChecked(seeds, name.normalize(),"],
    [
      "high-word-of-0-left-out",
      "[seed % 2 ** 32, Math.floor(seed / 2 ** 32)]",
      "seed < 2 ** 32 ? [seed] : [seed % 2 ** 32, Math.floor(seed / 2 ** 32)]",
    ],
  ],
  "rl/src/source": [["spawns-counted-in-one-byte", "++this.#state.spawn_count", "++this.#state.spawn_count & 0xff"]],
});
