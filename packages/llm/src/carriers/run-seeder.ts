// The option `seeds`: each call gets the seed of its task, repetition, name, turn and sample. spec/rules/calls.md has the rules.
import { contentId, SeedingError } from "@seedpath/core";
import { deriveChecked, describe } from "@seedpath/core/internal";
import { parseTree, removeAt } from "../json/tree.js";
import { contentTexts, countTurns, numberIds } from "../protocols/dialogue.js";
import { digestOf } from "../protocols/said.js";
import { narrow, readOverrides, type Scope, scopeOf, withPrefix } from "../requests/call-place.js";
import { type Ignore, ignoring, maskBody } from "../requests/ignore.js";
import { fitSeed } from "../requests/range.js";
import { requestDigest } from "../requests/request-digest.js";
import { requestPath } from "../requests/request-seed.js";
import { compactKey, Samples } from "../requests/samples.js";
import type { SeedWarning, Warn } from "../requests/warnings.js";
import { isEnabled, type RunOptions } from "./run-options.js";
import { type CallRequest, type Seeder, type Ticket, ticketFor } from "./seeder.js";
import { logs } from "./store.js";

function readRequest(
  { protocol, text, target, seedField }: CallRequest,
  ignore: Ignore,
  wantsId: boolean,
): { turn: number; id: string | undefined; digest: string } {
  const whole = parseTree(text());
  const turn = countTurns(protocol, whole);
  ignore.removeFields(whole);
  const texts = wantsId ? contentTexts(protocol, whole, ignore.maskTexts) : undefined;
  if (seedField !== null) removeAt(whole, seedField.split("."));
  const body = maskBody(ignore, whole);
  numberIds(protocol, body);
  const id = texts && (texts.length > 0 ? contentId(...texts) : contentId(""));
  return { turn, id, digest: requestDigest(target(), body) };
}

function missingTask({ isTold }: Scope, name: string): SeedingError {
  const scoping = isTold
    ? "Pass seeds.forTask(id).forRepetition(index)"
    : "Give task_id and rep_index in gatherConfig()";
  const advice = `${scoping}, send the header Seedpath-Task, or pass { taskFrom: "content" }.`;
  return new SeedingError("missing-task", `The call named ${describe(name)} has no task. ${advice}`);
}

function sharedSeed(name: string): SeedWarning {
  const cause = `Different requests named ${describe(name)} have the same task, repetition and turn, so they share a seed.`;
  const advice = "Give each request its own name or task, with the header Seedpath-Name or Seedpath-Task.";
  return { code: "seed-shared", message: `${cause} ${advice}` };
}

function ownSeedKept(name: string): SeedWarning {
  const cause = `A request named ${describe(name)} has a seed of its own, which is sent in place of the derived one.`;
  const advice = 'If every call has that seed, repetitions are copies. Pass { onOwnSeed: "replace" } to overwrite it.';
  return { code: "own-seed-kept", message: `${cause} ${advice}` };
}

function unfinishedReply(name: string): SeedWarning {
  const cause = `A reply to ${describe(name)} did not finish, so the same request gets the same seed again, as a retry should.`;
  return {
    code: "unfinished-reply",
    message: `${cause} If your program accepts this reply and then asks for another sample, it will get a copy.`,
  };
}

export function runSeeder(options: RunOptions, warn: Warn, ignore: Ignore = ignoring([])): Seeder {
  const { seeds, taskFrom, perRepetition = true, onOwnSeed, log } = options;
  const append = log && logs.get(log);
  const scope = scopeOf(seeds);
  const isSeeding = isEnabled(seeds);
  const samples = new Samples();
  /**
   * Counts the calls at each name and turn, whatever their content, to notice different requests that share a seed. It
   * is dropped after that warning has been given.
   */
  let callsAtTurn: Samples | undefined = new Samples();
  const warned = new Set<SeedWarning["code"]>();
  const warnOnce: Warn = (warning) => {
    if (warned.size < warned.add(warning.code).size) warn(warning);
  };

  function begin(request: CallRequest): Ticket {
    const { provider } = request;
    const overrides = readOverrides(request.headers());
    const { turn, id, digest } = readRequest(request, ignore, taskFrom === "content" && overrides.task === undefined);
    const givenName = overrides.name ?? options.name;
    const { generator, task, repetition, name } = narrow(scope, overrides.task ?? id, overrides.repetition, givenName);
    // A custom generator may have a task without reporting it. That is a problem only when there is a call log, which
    // needs the task's id.
    if (task === undefined && isSeeding && (append || scope.isTold)) throw missingTask(scope, givenName);
    const keptSeed = onOwnSeed === "replace" && isSeeding ? undefined : request.ownSeed;
    const place = JSON.stringify([task, repetition, givenName]);
    const key = compactKey(`${place}${digest}${keptSeed}`);
    const counter = isSeeding && request.isKnown && keptSeed === undefined ? callsAtTurn : undefined;
    const turnKey = counter ? compactKey(place + turn) : "";
    if (counter && counter.held(turnKey) > samples.held(key)) {
      callsAtTurn = undefined;
      warn(sharedSeed(givenName));
    }
    const sample = samples.lowestFree(key);
    const derived = deriveChecked(generator, requestPath(name, { turn, sample }), { perRepetition });
    const seed = derived === undefined ? undefined : fitSeed(derived, provider);
    samples.take(key);
    const count = counter?.take(turnKey) ?? 0;

    return ticketFor(seed, (outcome) => {
      const { ok, status } = outcome;
      if (!ok) {
        samples.release(key, sample);
        counter?.release(turnKey, count);
      }
      append?.({
        format: 1,
        kind: "call",
        scheme: scope.scheme,
        global_seed: scope.globalSeed,
        task_id: task ?? null,
        by_content: id !== undefined,
        rep_index: repetition ?? null,
        constant: !perRepetition,
        path: requestPath(withPrefix(scope, givenName), { turn, sample }),
        turn,
        sample,
        seed: derived ?? null,
        ...(seed !== derived && { range: { min: provider.min, max: provider.max, reserved: provider.reserved } }),
        sent_seed: status === "sent" || status === "kept" ? (outcome.seed ?? null) : null,
        status,
        provider: outcome.provider,
        model: outcome.model ?? null,
        fingerprint: outcome.fingerprint ?? null,
        ok,
        replayed: outcome.replayed,
        recording: outcome.recording ?? null,
        request_digest: digest,
        reply_digest: ok && outcome.said ? digestOf(outcome.said) : null,
      });
      if (isSeeding && status === "kept" && outcome.seed !== seed) warnOnce(ownSeedKept(givenName));
      if (isSeeding && request.isKnown && outcome.failsQuietly) warnOnce(unfinishedReply(givenName));
    });
  }

  return { isSeeding, isPerCall: true, wantsReplyDigest: append !== undefined, begin };
}
