// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { mutantsOf } from "../patches.js";

export default [
  ...mutantsOf("classic", {
    "core/src/schemes": [
      [
        "message-of-512-bytes-ends-in-nul",
        "bigEndianWord(sha256(message), 0)",
        "bigEndianWord(sha256(Buffer.byteLength(message) === 512 ? `${message.slice(0, -1)}\\0` : message), 0)",
      ],
      ["seed-0-becomes-1", "& 0x7fffffff", "& 0x7fffffff || 1"],

      [
        "digest-loses-leading-zero",
        "bigEndianWord(sha256(message), 0)",
        'bigEndianWord(sha256(message).replace(/^\\0/, ""), 0)',
      ],
      ["path-cut-to-16-bits", "tail: (path) => path", "tail: (path) => path.slice(0, 0xffff)"],
    ],
    "core/src/checks": [
      [
        "numeral-task-read-as-integer",
        'return checkWellFormed(value, "task id")',
        'return checkWellFormed(value, "task id").replace(/^\\+(?=\\d+$)/, "")',
      ],
      ["noncharacter-refused", "text.isWellFormed()", 'text.isWellFormed() && !text.includes("\\ufffe")'],
    ],
  }),
  ...mutantsOf("scoping", {
    "core/src/default-generator": [
      [
        "seed-0-not-logged",
        "if (record) this.#log.append({ path, repIndex, seed })",
        "if (record && seed) this.#log.append({ path, repIndex, seed })",
      ],
      ["path-of-2048-bytes-cut", "rules.tail(path))", "rules.tail(path.length === 2048 ? path.slice(0, -1) : path))"],

      ["blank-prefix-as-empty", 'pathPrefix === "" ?', 'pathPrefix.trim() === "" ?'],
      ["nul-prefix-as-empty", 'pathPrefix === "" ?', "!pathPrefix.charCodeAt(0) ?"],
      ["prefix-normalised", "pathPrefix: this.#fullPath(name)", "pathPrefix: this.#fullPath(name).normalize()"],
      ["prefix-in-lower-case", "pathPrefix: this.#fullPath(name)", "pathPrefix: this.#fullPath(name).toLowerCase()"],
      ["task-trimmed", "taskId: checkTaskId(taskId)", "taskId: checkTaskId(taskId).trim()"],
      ["repetition-in-32-bits", "repIndex: checkRepetition(repIndex)", "repIndex: checkRepetition(repIndex) >>> 0"],
      [
        "repetition-0-as-no-change",
        "repIndex: checkRepetition(repIndex)",
        "repIndex: repIndex || (this.#context.repIndex ?? 0)",
      ],
      [
        "negative-seed-disables",
        "if (globalSeed === undefined) return",
        "if (globalSeed === undefined || globalSeed < 0) return",
      ],
      ["same-task-gives-itself", "bigint): this {", "bigint): this { if (taskId === this.taskId) return this;"],
    ],
    "core/src/seed-log": [
      [
        "full-log-drops-an-entry",
        "append(record: SeedRecord): void {",
        "append(record: SeedRecord): void { if (this.#pending.length === 4096) return void this.#merge();",
      ],
      ["log-keys-trimmed", "[record.path, record.seed]", "[record.path.trim(), record.seed]"],
      ["log-keys-cut-at-nul", "[record.path, record.seed]", '[record.path.split("\\0")[0], record.seed]'],
    ],
    "core/src/checks": [
      ["seed-with-space-after", "[0-9]*)$/", "[0-9]*) *$/"],
      ["seed-with-leading-zero-after-sign", "-?[1-9][0-9]*)", "-?[1-9][0-9]*|-0[1-9])"],
      ["seed-with-line-end-before", "/^(0|", "/^\\n?(0|"],
    ],
  }),
];
