/** Python's `json` writes NaN and Infinity, which JSON lacks. They turn up in scores and in tables from pandas. */
export function nonFiniteToNull(json: string): string {
  if (!json.includes("NaN") && !json.includes("Infinity")) return json;
  const stringOrNonFinite = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity/g;
  return json.replace(stringOrNonFinite, (token) => (token.startsWith('"') ? token : "null"));
}
