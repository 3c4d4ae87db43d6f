"""The carrier for HTTP. Only `libraries` and `streams` know httpx and httpx2."""
