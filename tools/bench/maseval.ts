import { join } from "node:path";
import { toolchain } from "../toolchains.js";
import { external, type Race } from "./measure.js";

/** The peer of every derivation benchmark. Its script describes the workload, which each contender repeats. */
export function againstMaseval(): Pick<Race, "peerName" | "peer"> {
  const script = join(import.meta.dirname, "peers/maseval_derive.py");
  return { peerName: "MASEval", peer: external(toolchain("python"), [script]) };
}
