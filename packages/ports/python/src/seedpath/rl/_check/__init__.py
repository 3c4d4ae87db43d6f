"""The determinism checker. It follows the TypeScript one in packages/rl/src/check, trial for trial."""
