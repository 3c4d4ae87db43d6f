"""`python -m seedpath verify`. It mirrors the TypeScript package `audit`, and must give the same verdicts."""
