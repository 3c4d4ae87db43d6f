import { hash } from "node:crypto";

/**
 * SHA-256 of the text's UTF-8, as a string with one character per byte. On short messages, that takes a third of the
 * time of returning a Buffer.
 */
export const sha256 = (text: string): string => hash("sha256", text, "binary");
