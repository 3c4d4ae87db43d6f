import { errorAtLine, quoted } from "@seedpath/audit/internal";

/** A task's id as its file spells it. */
export interface FoundId {
  line: number;
  id: string;
}

const USUAL_FIELDS = ["id", "task_id", "instance_id"];

/** The positions of the fields that could hold the id. An exact match of `--id-field` beats one in another case. */
export function idCandidates(fields: string[], idField: string | undefined): number[] {
  const matching = (accept: (field: string) => boolean): number[] =>
    fields.flatMap((field, index) => (accept(field.trim()) ? [index] : []));
  if (idField === undefined) return matching((field) => USUAL_FIELDS.includes(field.toLowerCase()));
  const exact = matching((field) => field === idField.trim());
  return exact.length > 0 ? exact : matching((field) => field.toLowerCase() === idField.trim().toLowerCase());
}

export function chooseIdField(fields: string[], idField: string | undefined, line: number, advice = ""): number {
  const [chosen, ...others] = idCandidates(fields, idField);
  if (chosen === undefined) {
    const wanted = idField === undefined ? "id, task_id or instance_id" : quoted(idField);
    const present = fields.slice(0, 30).map(quoted).join(", ") || "none";
    throw errorAtLine(
      line,
      `there is no field ${wanted}. The fields are: ${present}. Name one with --id-field.${advice}`,
    );
  }
  if (others.length === 0) return chosen;
  const names = [chosen, ...others].map((index) => quoted(fields[index] as string));
  const mend = new Set(names).size === 1 ? "Rename all but one." : "Say which with --id-field.";
  throw errorAtLine(line, `the id could be ${names.join(" or ")}. ${mend}`);
}

/** White space, and the zero-width and direction marks that come along when text is pasted. */
const INVISIBLE = /[\s\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/;

/** Outside JSON, nothing says whether such characters belong to the id, and either guess could change its seeds. */
export function checkUnpadded({ line, id }: FoundId): FoundId {
  const padded = (INVISIBLE.test(id.charAt(0) + id.slice(-1)) || id.includes("\r")) && id.trim() !== "";
  if (!padded) return { line, id };
  const mend = "Remove them, or use JSON Lines if they belong to the id.";
  throw errorAtLine(
    line,
    `the id ${quoted(id)} has spaces or invisible characters around it or in a line break. ${mend}`,
  );
}
