import { sha256 as digest } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";

/** SHA-256 of the text's UTF-8, one character per byte, as in `sha256-node.ts`. */
export const sha256 = (text: string): string => String.fromCharCode(...digest(utf8ToBytes(text)));
