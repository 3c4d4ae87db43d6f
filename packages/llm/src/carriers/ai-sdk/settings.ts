// Puts a seed, and what an endpoint requires beside it, into the settings of one AI SDK call.
import { isRecord } from "@seedpath/core/internal";
import { checkWritable, readField, withField } from "../../json/fields.js";
import { type Plan, planSeed } from "../../requests/plan.js";
import type { Policy } from "../../requests/policy.js";

/** The places in which a model stores fields of the request's body, from the highest precedence to the lowest. */
const MODEL_SETTINGS = ["settings.extraBody", "config.extraBody", "settings"];

/**
 * Adds a field that the endpoint requires to the call's `providerOptions`. A client lets those replace a whole object
 * in the model's own settings, such as OpenRouter's `provider`, so the model's object is copied in first. A wrapped
 * model hides its settings, and in that case nothing is added.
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
