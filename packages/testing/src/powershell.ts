// Command lines that Windows PowerShell 5.1 and PowerShell 7 both take. The rules are in about_Quoting_Rules and
// about_Parsing of PowerShell's manual.

/** Holds a command line that PowerShell must not touch. */
const ARGUMENTS = "SEEDPATH_ARGUMENTS";

// PowerShell treats curly quotes as quotes. The other characters would break the line, or be escaped by a TAP reporter.
const SPELLED_OUT = /[\u2018-\u201e\\#\p{C}\p{Zl}\p{Zp}]/gu;

function literal(text: string): string {
  if (text.search(SPELLED_OUT) < 0) return `'${text.replaceAll("'", "''")}'`;
  const byNumber = (units: string): string => units.replace(/./gs, (unit) => `$([char]${unit.charCodeAt(0)})`);
  return `"${text.replace(/[`$"]/g, "`$&").replace(SPELLED_OUT, byNumber)}"`;
}

const argument = (word: string): string => (/^([a-z][\w./-]*|--?[a-z][a-z-]*)$/i.test(word) ? word : literal(word));

/** Before version 7.3, PowerShell drops an empty word, and escapes neither a quote nor a last backslash. */
const isMangled = (word: string): boolean => /^$|"|\\$|^--%$/.test(word);

/** A word as the C runtime of a Windows program reads it from its command line. */
const forCRuntime = (word: string): string =>
  `"${word.replace(/(\\*)("|$)/g, (_all, slashes, quote) => slashes + slashes + (quote && '\\"'))}"`;

/** One line that runs `command` with `variables` in `folder`, and leaves the session's own as they were. */
export function powerShellLine(variables: Record<string, string>, command: string[], folder?: string): string {
  const [program = "", ...words] = command;
  // After --%, PowerShell only expands variables. In Legacy mode, which every version has, it changes nothing else.
  const verbatim = words.some(isMangled);
  const all = verbatim ? { ...variables, [ARGUMENTS]: words.map(forCRuntime).join(" ") } : variables;
  const names = Object.keys(all).map((name) => `$env:${name}`);
  const steps = [
    ...Object.values(all).map((value, index) => `${names[index]} = ${literal(value)}`),
    ...(verbatim ? ["$PSNativeCommandArgumentPassing = 'Legacy'"] : []),
    ["&", argument(program), ...(verbatim ? ["'--%'", `'%${ARGUMENTS}%'`] : words.map(argument))].join(" "),
  ];
  const enter = folder === undefined ? "" : `Push-Location -LiteralPath ${literal(folder)} -ErrorAction Stop; `;
  const restore = `${names.join(", ")} = $old${folder === undefined ? "" : "; Pop-Location"}`;
  return `& { ${enter}$old = ${names.join(", ")}; try { ${steps.join("; ")} } finally { ${restore} } }`;
}
