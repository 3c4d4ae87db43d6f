"""`python -m seedpath verify`. It follows the package `audit` of TypeScript, and must give that one's verdicts."""
