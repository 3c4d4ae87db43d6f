// For the other seedpath packages. The umbrella does not export this, and it may change in any release.
export { entryOf, firstOf } from "./entries.js";
export { freshSeed, rankerOf } from "./rank.js";
