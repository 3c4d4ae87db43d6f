import { requireCompilers } from "../../../tools/compilers.js";
import { testPort } from "./port.js";

testPort({
  language: "Rust",
  requireToolchain: () => requireCompilers("cargo", "clippy", "rustfmt"),
  checks: {
    "passes its own tests": "cargo test --locked",
    "passes clippy": "cargo clippy --locked --all-targets -- -D warnings",
    "passes rustfmt": "cargo fmt --check",
  },
  build: "cargo build --locked --example conform",
  conformanceProgram: "cargo run --quiet --example conform",
  project: { create: "cargo init --name experiment --vcs none", file: "src/main.rs", run: "cargo run" },
});
