// For the other seedpath packages. The umbrella does not export this, and it may change in any release.
export { type Change, changesOf, showChanges, sizeOf } from "./json/changes.js";
export { countUsable, fitSeed } from "./requests/range.js";
export { requestPath } from "./requests/request-seed.js";
export { CUT_OFF_MARK, startsLikeCall } from "./stores/call-log.js";
export { readStoredCall, type StoredCall } from "./stores/recordings/stored-call.js";
export { REPLACES_SEEDS_VARIABLE } from "./stores/replaced-seeds.js";
