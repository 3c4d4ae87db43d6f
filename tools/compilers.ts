import { spawnSync } from "node:child_process";

const programs = {
  go: { probe: ["go", "version"], fix: "Install Go from https://go.dev/dl/" },
  cc: { probe: ["cc", "--version"], fix: "Install a C compiler, as with: apt-get install gcc" },
  cargo: { probe: ["cargo", "--version"], fix: "Install Rust from https://rustup.rs/" },
  clippy: { probe: ["cargo", "clippy", "--version"], fix: "Install it with: rustup component add clippy" },
  rustfmt: { probe: ["cargo", "fmt", "--version"], fix: "Install it with: rustup component add rustfmt" },
  qemu: { probe: ["qemu-s390x", "--version"], fix: "Install it with: bash .ci/install qemu" },
} as const;

/** Checks for what the Go and Rust ports need on PATH. A missing one is an error, so that no test is skipped. */
export function requireCompilers(...names: (keyof typeof programs)[]): void {
  for (const name of names) {
    const { probe, fix } = programs[name];
    const [program, ...args] = probe;
    if (spawnSync(program, args).status !== 0) {
      throw new Error(`${name} is missing: \`${probe.join(" ")}\` failed. ${fix}`);
    }
  }
}
