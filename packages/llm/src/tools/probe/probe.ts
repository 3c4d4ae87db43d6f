import type { ProbeReport } from "@seedpath/spec/types/probe-report";
import { withField } from "../../json/fields.js";
import { fitSeed } from "../../requests/range.js";
import { type Answer, ProbeClient, probeFailed } from "./client.js";
import { checkTarget, type ProbeOptions, type Target } from "./options.js";
import { type Finding, judge, type Sample } from "./verdict.js";

/**
 * The seeds are far apart, because some servers use seed + i for choice i. They are fixed, so that every probe sends
 * the same requests.
 */
const SEEDS = [1_353_160_734, 821_848_963, 294_987_779];

/**
 * The statuses with which servers refuse a field. OpenRouter answers 404 when none of its upstream providers takes the
 * field.
 */
const REFUSALS = [400, 404, 422];

function explainFailure({ status, summary, reply, isPage }: Answer, { url, model, apiKey, masks }: Target): string {
  // Servers quote parts of a wrong key, so their words are left out.
  if (status === 401 || status === 403) {
    return `The server ${apiKey ? "refused the API key" : "wants an API key"} (status ${status}).`;
  }
  if (status >= 300 && status < 400) return `The server redirects (status ${status}). Give the final address.`;
  const problem = status === 200 && !isPage && reply?.problem ? ` The reply ${masks.message(reply.problem)}.` : "";
  const fix = `Check the base URL and the model ${JSON.stringify(model)}.`;
  return `${url.origin}${masks.message(url.pathname)} gave no usable reply: ${summary}.${problem} ${fix}`;
}

class Experiment {
  readonly samples: Sample[] = [];
  readonly #target: Target;
  readonly #client: ProbeClient;
  readonly #seeds: [number, number, number];

  constructor(target: Target, client: ProbeClient) {
    this.#target = target;
    this.#client = client;
    this.#seeds = SEEDS.map((seed) => fitSeed(seed, target.provider)) as [number, number, number];
  }

  async run(): Promise<Finding> {
    const seeds = this.#seeds;
    const [first, ...others] = seeds;
    // The first request is a control without a seed. It shows that the key and the model work, and it warms the prompt
    // cache for the requests that are compared.
    this.samples.push(await this.#sample("serial", null));
    const answer = await this.#ask(first);
    if (REFUSALS.includes(answer.status)) return this.#confirmRefusal(answer);
    this.samples.push(this.#read("serial", first, answer));
    for (const seed of [...others, ...seeds, ...seeds, null]) this.samples.push(await this.#sample("serial", seed));
    await this.#sampleTogether([...seeds, ...seeds]);
    return judge(this.samples, () => this.#survivesCache());
  }

  /** A request that the server turns away is made again by itself, and is then no evidence about concurrency. */
  async #sampleTogether(seeds: number[]): Promise<void> {
    const answers = await this.#client.postTogether(seeds.map((seed) => this.#bodyFor(seed)));
    const phase = answers.filter(Boolean).length > 1 ? "concurrent" : "serial";
    for (const [index, seed] of seeds.entries()) {
      const answer = answers[index];
      this.samples.push(answer ? this.#read(phase, seed, answer) : await this.#sample("serial", seed));
    }
  }

  /**
   * The seed is to blame only if requests without one still work, and other seeds fail in the same way. Each kind of
   * request is sent twice in a row, so that alternating replicas, one of them broken, cannot give the same pattern. An
   * HTML page is no evidence, because it comes from a proxy on the way and not from the endpoint.
   */
  async #confirmRefusal(refusal: Answer): Promise<Finding> {
    const failure = probeFailed(explainFailure(refusal, this.#target));
    if (refusal.isPage) throw failure;
    for (let control = 0; control < 2; control++) this.samples.push(await this.#sample("serial", null));
    for (const seed of this.#seeds.slice(1)) {
      if ((await this.#ask(seed)).status !== refusal.status) throw failure;
    }
    return { verdict: "rejected", reason: `Only requests with a seed were refused: ${refusal.summary}` };
  }

  /**
   * Asks again with a limit that is one token higher. A cache sees that as a new request, while a server that really
   * uses the seed starts with the same text as before.
   */
  async #survivesCache(): Promise<boolean> {
    const [seed] = this.#seeds;
    const { text } = this.#read("serial", seed, await this.#ask(seed, this.#target.maxTokens + 1));
    const earlier = this.samples.find((sample) => sample.seed === seed)?.text ?? "";
    // The earlier limit may have cut a character in two.
    return text.startsWith(earlier.replace(/[\s\ufffd]+$/, ""));
  }

  #ask(seed: number | null, maxTokens?: number): Promise<Answer> {
    return this.#client.post(this.#bodyFor(seed, maxTokens));
  }

  #bodyFor(seed: number | null, maxTokens: number = this.#target.maxTokens): object {
    const { provider, dialect, model } = this.#target;
    let body = dialect.body(model, maxTokens);
    // Requests without a seed get these fields too, so that the seed is the only difference.
    for (const [field, value] of Object.entries(provider.requires)) body = withField(body, field, value);
    // If the table says that the endpoint takes no seed, the probe sends `seed` anyway, to see whether that is still
    // true.
    return seed === null ? body : withField(body, provider.wire_field ?? "seed", seed);
  }

  async #sample(phase: Sample["phase"], seed: number | null): Promise<Sample> {
    return this.#read(phase, seed, await this.#ask(seed));
  }

  #read(phase: Sample["phase"], seed: number | null, answer: Answer): Sample {
    const { dialect, masks } = this.#target;
    const { status, reply, body } = answer;
    if (status !== 200 || !reply || reply.problem !== undefined)
      throw probeFailed(explainFailure(answer, this.#target));
    const label = (text: string | undefined): string | null => masks.label(text ?? "") || null;
    return { phase, seed, text: dialect.text(body), model: label(reply.model), fingerprint: label(reply.fingerprint) };
  }
}

const distinct = (values: (string | null)[]): string[] => [...new Set(values.filter((value) => value !== null))];

/**
 * Finds out what an endpoint does with seeds, with at most 18 short replies.
 *
 * @example
 * ```ts
 * const { verdict } = await probe({ provider: "ollama", baseUrl: "http://127.0.0.1:11434", model: "qwen3" });
 * ```
 * @throws A `SeedingError` with the code `probe-failed` for a failure that has nothing to do with seeds, such as a
 * wrong key.
 */
export async function probe(options: ProbeOptions): Promise<ProbeReport> {
  const target = checkTarget(options);
  const client = new ProbeClient(target);
  const experiment = new Experiment(target, client);
  const finding = await experiment.run().finally(() => client.close());
  const { samples } = experiment;
  const texts = distinct(samples.map(({ text }) => text));
  return {
    format: 1,
    provider: target.provider.id,
    model: target.model,
    ...finding,
    served_models: distinct(samples.map(({ model }) => model)).sort(),
    fingerprints: distinct(samples.map(({ fingerprint }) => fingerprint)).sort(),
    requests: client.requests,
    max_tokens: target.maxTokens,
    replies: samples.map(({ text, ...sample }) => ({ ...sample, text_id: texts.indexOf(text) })),
  };
}
