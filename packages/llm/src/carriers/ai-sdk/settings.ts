// Puts a seed, and what an endpoint requires beside it, into the settings of one AI SDK call.
import { isRecord } from "@seedpath/core/internal";
import { checkWritable, readField, withField } from "../../json/fields.js";
import { type Plan, planSeed } from "../../requests/plan.js";
import type { Policy } from "../../requests/policy.js";

/** Where a model keeps members of the request's body, in the order in which they win over each other. */
const MODEL_SETTINGS = ["settings.extraBody", "config.extraBody", "settings"];

/**
 * A client lets a call's `providerOptions` replace a whole member of the model's own settings, such as OpenRouter's
 * `provider`. So the model's member is copied in first. A wrapped model hides its settings, and then nothing is written.
 */
function withRequired(params: object, model: { provider: string }, field: string, value: unknown): object {
  const isOpenToView =
    isRecord(readField(model, "config")) && readField(model, "config.transformRequestBody") === undefined;
  const options = `providerOptions.${model.provider.split(".")[0]}`;
  const [member] = field.split(".");
  const given = readField(params, `${options}.${member}`);
  if (given === undefined && !isOpenToView) return params;
  const inForce =
    given ?? MODEL_SETTINGS.map((place) => readField(model, `${place}.${member}`)).find((found) => found !== undefined);
  const filled = inForce === undefined ? params : withField(params, `${options}.${member}`, inForce);
  if (readField(filled, `${options}.${field}`) !== undefined) return params;
  checkWritable(filled, `${options}.${field}`);
  return withField(filled, `${options}.${field}`, value);
}

export function seedSettings<Params extends object>(
  policy: Policy,
  params: Params,
  model: { provider: string },
): { params: Params; plan: Plan } {
  const { provider } = policy;
  const asSettings = { ...provider, wire_field: provider.wire_field && "seed", wire_alias: null, requires: {} };
  const plan = planSeed({ ...policy, provider: asSettings }, params);
  let seeded = plan.writes.reduce<object>((copy, [field, value]) => withField(copy, field, value), params);
  if (policy.seed === undefined || plan.status === "omitted") return { params, plan };
  for (const [field, value] of Object.entries(provider.requires)) seeded = withRequired(seeded, model, field, value);
  return { params: seeded as Params, plan };
}
