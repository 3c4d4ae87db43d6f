"""The real NumPy, CPython and libstdc++, each behind the calls of the operation `run` (spec/rules/streams.md)."""
