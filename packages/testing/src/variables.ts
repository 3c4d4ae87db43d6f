interface Permissions {
  querySync(permission: { name: string; variable?: string }): { state: string };
}

/** False where Deno would throw, or stop to ask. */
function isPermitted(permission: { name: string; variable?: string }): boolean {
  const deno: { permissions: Permissions } | undefined = Reflect.get(globalThis, "Deno");
  return !deno || deno.permissions.querySync(permission).state === "granted";
}

/**
 * Reads an environment variable that affects only the replay command. Under Deno it is skipped if we have no
 * permission, instead of asking for one.
 */
export const optionalVariable = (variable: string): string | undefined =>
  isPermitted({ name: "env", variable }) ? process.env[variable] : undefined;

const PERMISSIONS = ["read", "write", "net", "env", "run", "sys", "ffi"];

/**
 * Deno's flags for the replay command: each permission that this run has in full and, of the others, only what the
 * adapter needs.
 */
export function permissionFlags(): string[] {
  const granted = PERMISSIONS.filter((name) => isPermitted({ name }));
  if (granted.length === PERMISSIONS.length) return ["--allow-all"];
  const needed = { read: "--allow-read=.", env: "--allow-env=SEEDPATH_SEED,SEEDPATH_REPETITION" };
  const lacking = Object.entries(needed).flatMap(([name, flag]) => (granted.includes(name) ? [] : flag));
  return [...granted.map((name) => `--allow-${name}`), ...lacking];
}
