import { requireCompilers } from "../../../tools/compilers.js";
import { testPort } from "./port.js";

testPort({
  language: "Go",
  // The race detector needs a C compiler.
  requireToolchain: () => requireCompilers("go", "cc"),
  checks: {
    // Go's test cache does not see a change to the vectors, which lie outside the module.
    "passes its own tests under the race detector": "go test -race -count=1 ./...",
    // A fused product seldom turns a comparison, so vectors alone could miss one. The plain product shows that the
    // listing is there to be searched.
    "fuses no product with a sum on arm64":
      'code=$(GOARCH=arm64 go build -gcflags=-S ./... 2>&1); grep -q FMULD <<< "$code"; ! grep -E "FN?M(ADD|SUB)" <<< "$code"',
    "passes go vet": "go vet ./...",
    "passes gofmt": 'changes=$(gofmt -l .); echo "$changes"; test -z "$changes"',
  },
  build: "go build -o target/conform ./cmd/seedpath-conform",
  conformanceProgram: "target/conform",
  project: { create: "go mod init experiment", file: "main.go", run: "go run ." },
});
