import { spawnSync } from "node:child_process";

const programs = {
  go: { probe: ["go", "version"], mend: "Install Go from https://go.dev/dl/" },
  cc: { probe: ["cc", "--version"], mend: "Install a C compiler, as with: apt-get install gcc" },
  cargo: { probe: ["cargo", "--version"], mend: "Install Rust from https://rustup.rs/" },
  clippy: { probe: ["cargo", "clippy", "--version"], mend: "Install it with: rustup component add clippy" },
  rustfmt: { probe: ["cargo", "fmt", "--version"], mend: "Install it with: rustup component add rustfmt" },
} as const;

/** Checks for what the Go and Rust ports need on PATH. A missing one is an error, so that no test is skipped. */
export function requireCompilers(...names: (keyof typeof programs)[]): void {
  for (const name of names) {
    const { probe, mend } = programs[name];
    const [program, ...args] = probe;
    if (spawnSync(program, args).status !== 0) {
      throw new Error(`${name} is missing: \`${probe.join(" ")}\` failed. ${mend}`);
    }
  }
}
