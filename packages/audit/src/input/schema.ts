import { Ajv, type ValidateFunction } from "ajv";
import { InputError } from "./errors.js";

export const ajv: Ajv = new Ajv({ allowUnionTypes: true, strictNumbers: false });

export function check<T>(validate: ValidateFunction<T>, value: unknown, what: string): T {
  if (validate(value)) return value;
  const allowed: unknown[] | undefined = validate.errors?.at(-1)?.params.allowedValues;
  const choices = allowed ? `: ${allowed.join(", ")}` : "";
  throw new InputError(`${ajv.errorsText(validate.errors, { dataVar: what })}${choices}.`);
}
