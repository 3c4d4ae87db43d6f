"""Seeds calls that are made over HTTP. Only the modules `libraries` and `streams` depend on httpx or httpx2."""
