import { hash } from "node:crypto";

/** SHA-256 of the text's UTF-8, one character per byte: that form costs a third of a Buffer on short messages. */
export const sha256 = (text: string): string => hash("sha256", text, "binary");
