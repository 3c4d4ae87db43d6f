// Manifests, results and call logs, good and damaged, on which the two `verify` commands must agree.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildManifest, DefaultSeedGenerator, type Scheme } from "seedpath";
import { defaultRng } from "seedpath/random";
import { repositoryRoot } from "../../../tools/toolchains.js";

export type Files = Record<string, string | Buffer>;
type Members = Record<string, unknown>;

const fromRepository = (path: string): string => readFileSync(join(repositoryRoot, path), "utf8");
const sample = (name: string): string => fromRepository(`packages/cli/test/samples/${name}.jsonl`);
const membersOf = (name: string): string[] =>
  Object.keys(JSON.parse(fromRepository(`spec/schemas/${name}.schema.json`)).properties);
const lines = (...rows: Members[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export function manifest(
  tasks: string[],
  paths = ["agent"],
  globalSeed: number | bigint = 42,
  scheme: Scheme = "classic",
) {
  const root = new DefaultSeedGenerator({ globalSeed, scheme });
  const runs = tasks.flatMap((task) => [0, 1].map((index) => root.forTask(task).forRepetition(index)));
  for (const run of runs) {
    for (const path of paths) run.deriveSeed(path);
    run.deriveSeed("judge", { perRepetition: false });
  }
  return buildManifest(runs);
}

function seedOf(repetition: number | null, path = "agent", scheme: Scheme = "classic"): number {
  const run = new DefaultSeedGenerator({ globalSeed: 42, scheme }).forTask("t").forRepetition(repetition ?? 0);
  return run.deriveSeed(path, { perRepetition: repetition !== null });
}

function row(repetition: number, changes: Members = {}): Members {
  const seeds = { seeds: { agent: seedOf(repetition) }, constant_seeds: {} };
  return { format: 1, scheme: "classic", global_seed: 42, task_id: "t", rep_index: repetition, ...seeds, ...changes };
}

function record(changes: Members = {}): Members {
  const seeds = { agent: seedOf(1), judge: seedOf(null, "judge") };
  return { type: "Mine", seeds, global_seed: 42, task_id: "t", rep_index: 1, ...changes };
}

function result(changes: Members = {}, generator: unknown = record()): Members {
  return { task_id: "t", repeat_idx: 1, config: { seeding: { seed_generator: generator } }, ...changes };
}

const digest = (digit: number): string => String(digit).repeat(32);

function call(repetition: number, changes: Members = {}): Members {
  const seed = seedOf(repetition);
  return {
    ...{ format: 1, kind: "call", scheme: "classic", global_seed: 42, task_id: "t", by_content: false },
    ...{ rep_index: repetition, constant: false, path: "agent", turn: 0, sample: 0, seed, sent_seed: seed },
    ...{ status: "sent", provider: "p", model: null, fingerprint: null, ok: true, replayed: false, recording: null },
    ...{ request_digest: digest(1), reply_digest: digest(repetition), ...changes },
  };
}

function fittedCall(changes: Members = {}): Members {
  const seed = seedOf(0, "agent", "wide");
  const range = { min: 5, max: 1004, reserved: [-1], ...changes };
  return call(0, { scheme: "wide", seed, range, sent_seed: 5 + (seed % 1000) });
}

/** A terminal would act on these, and none of them may reach it. */
export const ACTIVE_TEXT = "\u001b[2J\r\u009b\u202e\u2028\u007f";
const NAMES = ["", ACTIVE_TEXT, '"\\', "__proto__", "é\u0085", "\uff5e", "😀", `x${"😀".repeat(150)}`];
const failed = { ok: false, reply_digest: null };
const unseeded = { global_seed: null, seed: null, sent_seed: null, status: "unseeded" };
const constant = { constant: true, seed: seedOf(null), sent_seed: seedOf(null) };
const onlyConstant = { seeds: {}, constant_seeds: { agent: seedOf(null) } };
const recorded = { sent_seed: null, status: "omitted", recording: digest(9) };
const good = { manifest: manifest(["a", "b"]), results: sample("maseval-results"), log: lines(call(0), call(1)) };

export const passing: Files = {
  ...good,
  "released manifest": sample("manifest-1"),
  "large seed": sample("maseval-results-bigseed"),
  "float seed": sample("maseval-results-floatseed"),
  "odd names": manifest(NAMES, NAMES, -(10n ** 30n), "wide"),
  "longest names": manifest(["😀".repeat(2048)], ["x".repeat(4096)]),
  "random ids": manifest(["3F2504E0-4f89-41d3-9a0c-0305e82c3301"]),
  "six runs": [1, 2, 3, 4, 5, 6]
    .map((seed) => manifest([`t${seed}`], ["a"], seed, seed > 3 ? "wide" : "classic"))
    .join(""),
  "doubled rows": good.manifest + good.manifest,
  "colliding seeds": manifest(["a", "a:0:b"], ["b:0:c", "c"]),
  "only constant seeds": lines(row(0, onlyConstant), row(1, onlyConstant)),
  "a path becomes constant": lines(row(0), row(1, onlyConstant)),
  "a path stops being constant": lines(row(0, onlyConstant), row(1)),
  "a path of both kinds": lines(row(0), row(1, { constant_seeds: onlyConstant.constant_seeds })),
  "a bare record": lines(record()),
  "scores that JSON lacks": lines(result({ eval: "?" })).replace('"?"', '[NaN, -Infinity, Infinity, "NaN"]'),
  "a retry": lines(call(0, failed), call(0)),
  "a lost call": lines(call(0), call(1, failed)),
  "a fitted seed": lines(fittedCall()),
  "recorded replies": lines(call(0, recorded), call(1, { ...recorded, recording: digest(8), replayed: true })),
  "a recorded own seed": lines(call(0, { status: "kept", sent_seed: "18446744073709551615", recording: digest(9) })),
  "constant calls": lines(call(0, constant), call(1, constant)),
  "a shared name": lines(call(0), call(0, { request_digest: digest(2) })),
  "equal replies": lines(call(0), call(1, { reply_digest: digest(0) })),
  "a killed writer": `{"form [cut off]\n [cut off]\n${good.log}{"format":1,"ki`,
};

export const failing: Files = {
  empty: "",
  "two global seeds in one row": sample("maseval-results-floatseed").replace("42.0", '42.0, "global_seed": 7'),
  "only a byte order mark": "\ufeff",
  "only blank lines": " \n\t\r\n\u00a0\ufeff\n",
  "only a brace": "{",
  "a tampered seed": good.manifest + lines(row(0, { seeds: { agent: seedOf(0) + 1 } })),
  "tampered odd names": manifest(NAMES, NAMES).replaceAll('"global_seed":42', '"global_seed":43'),
  "swapped kinds": lines(row(0, { seeds: { agent: seedOf(null) }, constant_seeds: { agent: seedOf(0) } })),
  "one seed for all repetitions": lines(row(0), row(1, { seeds: row(0).seeds })),
  "seeds of another row": lines(result({ repeat_idx: 0 })),
  "unseeded results": sample("maseval-results-unseeded"),
  "seeds without a global seed": good.manifest + lines(row(0, { global_seed: null })),
  "a custom scheme": good.manifest + lines(row(0, { scheme: "custom" })),
  "a custom record": lines({ seeds: { agent: 1 } }),
  "a custom log": lines(call(0, { scheme: "custom" })),
  "an unseeded call": lines(call(0), call(1, unseeded)),
  "only failed calls": lines(call(0, failed)),
  "a refused call": lines(call(0), call(1, { ...failed, status: "unsent", sent_seed: null, recording: digest(9) })),
  "another seed was sent": lines(call(0, { sent_seed: 7 })),
  "an own seed": lines(call(0, { sent_seed: 7, status: "kept" }), call(1, { sent_seed: "7", status: "kept" })),
  "an omitted seed": lines(call(0, { sent_seed: null, status: "omitted", provider: `${ACTIVE_TEXT}\ud800` })),
  "a hole in the range": lines(fittedCall({ reserved: [5, 5, 6] })),
  "two runs in one log": good.log + good.log,
  "one recording for two repetitions": lines(call(0, recorded), call(1, recorded)),
};

export const refused: Files = {
  "a cut-off manifest": good.manifest.slice(0, -20),
  "a cut-off line within a log": `${good.log.slice(0, -20)}\n`,
  "a call in a manifest": good.manifest + good.log,
  "a row in a log": good.log + good.manifest,
  "a JSON list": `[${good.manifest.trim().replaceAll("\n", ",")}]`,
  "indented JSON": JSON.stringify(row(0), null, 2),
  "gzip that is cut off": gzipSync(good.manifest).subarray(0, -4),
  "gzip with text after it": Buffer.concat([gzipSync(good.manifest), Buffer.from(good.manifest)]),
  "a table": "task,seed\na,1\n",
  "UTF-16": Buffer.from(`\ufeff${good.manifest}`, "utf16le"),
  "Latin-1": Buffer.from(manifest(["é"]), "latin1"),
  "an encoded surrogate": Buffer.from(lines(row(0, { note: "\xed\xa0\x80" })), "latin1"),
  "half a byte order mark": Buffer.from([0xef, 0xbb]),
  "half a character in a log's last line": Buffer.from(`${good.log}{"\xc3`, "latin1"),
  "two byte order marks": `\ufeff\ufeff${good.manifest}`,
  "joined files with byte order marks": `\ufeff${good.manifest}\ufeff${good.manifest}`,
  "a line that only Python calls blank": `${good.manifest}\u001c\u0085\n`,
  "NUL bytes after a crash": `${good.log}\0\0\0`,
  "a long task id": manifest([`x${"😀".repeat(2048)}`]),
  "a long path": manifest(["t"], ["x".repeat(4097)]),
  "a lone surrogate in a path": lines(row(0, { seeds: { "\ud800": 1 } })),
  "an unknown member of a range": lines(fittedCall({ step: 2 })),
};

const SPELLINGS = [
  ...["true", "false", "null", "[]", "{}", "[1]", "[true]", '{"a":1}', "NaN", "Infinity", "-Infinity"],
  ...["0", "-0", "1", "1.0", "1e0", "2", "-1", "0.5", "42.0", "4.2E1", "01", "+1", "1_0", "٤٢"],
  ...["9007199254740991", "9007199254740991.4", "9007199254740992", "-9007199254740993", "1e21", "1e400"],
  ...["123456789012345678901", "9".repeat(4096), "9".repeat(5000), `"${"9".repeat(4200)}"`, `"${"9".repeat(5000)}"`],
  ...['""', '"0"', '"-0"', '"42"', '"042"', '"42\\n"', '"٤٢"', '"null"', '"\\ud800"', '"\\ud83d\\ude00"', '"\\x"'],
  ...['"wide"', '"custom"', '"call"', '"kept"', '"unsent"', `"${digest(3)}"`, `"${digest(3)}\\n"`],
];

/** Each member in turn is left out, respelled, repeated and given every kind of value. */
export function withEveryValue(): Files {
  const places: Record<string, [keys: string[], build: (changes: Members) => Members]> = {
    row: [[...membersOf("manifest"), "kind"], (changes) => row(1, changes)],
    seed: [["agent"], (changes) => row(1, { seeds: { agent: seedOf(1), ...changes } })],
    result: [["task_id", "repeat_idx", "config", "seeds", "format"], result],
    record: [[...Object.keys(record()), "scheme"], (changes) => result({}, record(changes))],
    bare: [["task_id", "rep_index", "global_seed"], record],
    generator: [["it"], ({ it }) => result({ config: { seeding: { seed_generator: it } } })],
    call: [[...membersOf("call-log"), "note"], (changes) => call(1, changes)],
    range: [["min", "max", "reserved"], fittedCall],
  };
  const files: Files = {};
  for (const [place, [keys, build]] of Object.entries(places)) {
    const before = { row: good.manifest, call: lines(call(0)) }[place] ?? "";
    for (const key of keys) {
      const [whole, marked] = [lines(build({})), lines(build({ [key]: "?" }))];
      const own = whole.match(new RegExp(`"${key}":([^,{}[]+)`))?.[1] ?? "null";
      files[`${place} without ${key}`] = before + lines(build({ [key]: undefined }));
      const ownForms = [`${own}.0`, `"${own}"`, `"x","${key}":${own}`, `${own},"${key}":"x"`];
      for (const [index, spelling] of [...SPELLINGS, ...ownForms].entries()) {
        files[`${place} with ${key} ${spelling.slice(0, 30)} (${index})`] = before + marked.replace('"?"', spelling);
      }
    }
  }
  return files;
}

/** The good files as editors, other systems and `jq` save them. */
export function savedOtherwise(): Files {
  const ways: Record<string, (text: string) => string | Buffer> = {
    gzip: (text) => Buffer.concat([gzipSync(text.slice(0, 9)), gzipSync(text.slice(9))]),
    "a byte order mark": (text) => `\ufeff${text}`,
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    CR: (text) => text.replaceAll("\n", "\r"),
    "no last line end": (text) => text.trimEnd(),
    "blank lines": (text) => `\n \n${text.replaceAll("\n", "\n\u3000\n")}`,
    spaces: (text) => text.replaceAll('":', '" :\t').replaceAll("\n", " \n "),
    "reversed keys": (text) =>
      text.replace(/.+/g, (line) => JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(line)).reverse()))),
  };
  const entries = Object.entries(good).flatMap(([kind, text]) =>
    Object.entries(ways).map(([way, save]) => [`${kind} with ${way}`, save(text)]),
  );
  return Object.fromEntries(entries);
}

/** Small files that are cut at every byte, and others with a few bytes changed at random. */
export function damagedAtRandom(count: number): Files {
  const originals = [manifest(["é"]), lines(result()), lines(fittedCall(), call(1))].map((text) => Buffer.from(text));
  const files: Files = {};
  for (const [kind, bytes] of originals.entries()) {
    for (let end = 0; end < bytes.length; end++) files[`file ${kind} cut at ${end}`] = bytes.subarray(0, end);
  }
  const rng = defaultRng(1);
  // NUL is left out: in a file with that fault and another, the two commands may name different ones first.
  const pieces = ["", "", ...'0123456789.eE-" \t\r\n\\,:{}[]\u001f\u2028\ufeff', "NaN", " [cut off]\n", "\\u0041"];
  for (let index = 0; index < count; index++) {
    let text = String(originals[index % originals.length]);
    for (let edits = rng.integers(1, 3); edits > 0; edits--) {
      const at = rng.integers(0, text.length);
      text = text.slice(0, at) + pieces[rng.integers(0, pieces.length)] + text.slice(at + rng.integers(0, 2));
    }
    files[`damaged ${index}: ${JSON.stringify(text)}`] = text;
  }
  return files;
}

/** Python refuses these, whatever the Node command says. */
export const beyondPython: Files = {
  "very deep nesting": lines(row(0, { note: "?" })).replace('"?"', "[".repeat(200_000) + "]".repeat(200_000)),
  "very deep nesting in a log's last line": `${good.log}${"[".repeat(200_000)}${"]".repeat(200_000)}`,
};
