/**
 * The file operations that the stores need. The import `#disk` resolves to Node's implementation or, in other runtimes,
 * to one that throws.
 */
export interface Disk {
  absolute(folder: string | URL): string;
  join(folder: string, name: string): string;
  variable(name: string): string | undefined;
  /** The names in a folder, or `undefined` when there is no such folder. */
  list(folder: string): string[] | undefined;
  /** `undefined` when nothing has this name, and `"dangling"` for a link that leads nowhere. */
  read(path: string): Uint8Array | "dangling" | undefined;
  modifiedAt(path: string): number | undefined;
  /** Writes the whole file or nothing. Without `replace` it gives false if the file exists. */
  write(path: string, text: string, replace: boolean): boolean;
  remove(path: string): void;
  /** Makes the file and its folders if need be. It gives the file's first bytes, and whether its last line is whole. */
  openLog(path: string): { start: string; endsInLineEnd: boolean };
  /** Adds the text with one write, so that it never mixes with another process's. */
  append(path: string, text: string): void;
  /** Gives the function that releases the claim on a file, or `undefined` while someone else holds it. */
  claim(path: string): (() => void) | undefined;
}
