// Go and Rust on processors that can change a value: arm64 and s390x fuse a multiplication with an addition, s390x is
// big-endian, and 32-bit x86 has a smaller word. qemu emulates the first two, and an x86-64 machine runs the third itself.
import { test } from "vitest";
import { requireCompilers } from "../../../tools/compilers.js";
import { checkConformance } from "./port.js";

/** For each profile. Emulation is slow, and the longer runs on the machine's own processor cover the logic. */
const FUZZ_COUNT = 300;

test.for([
  { architecture: "arm64", emulator: "qemu-aarch64" },
  { architecture: "s390x", emulator: "qemu-s390x" },
  { architecture: "386", emulator: "" },
])("Go conforms on $architecture", async ({ architecture, emulator }) => {
  requireCompilers("go", "qemu");
  const program = `target/conform-${architecture}`;
  const build = `GOARCH=${architecture} CGO_ENABLED=0 go build -o ${program} ./cmd/seedpath-conform`;
  await checkConformance({ language: "Go", build, conformanceProgram: `${emulator} ${program}` }, FUZZ_COUNT);
});

test.for([
  { target: "aarch64-unknown-linux-musl", emulator: "qemu-aarch64" },
  { target: "i686-unknown-linux-musl", emulator: "" },
])("Rust conforms on $target", async ({ target, emulator }) => {
  requireCompilers("cargo", "qemu");
  const linker = `--config 'target.${target}.linker = "rust-lld"'`;
  const build = `cargo build --locked --example conform --target-dir target --target ${target} ${linker}`;
  const conformanceProgram = `${emulator} target/${target}/debug/examples/conform`;
  await checkConformance({ language: "Rust", build, conformanceProgram }, FUZZ_COUNT);
});
