"""The shape of a conformance case, shared by every module in profiles/."""

import struct
from dataclasses import dataclass
from importlib.metadata import version


@dataclass(frozen=True)
class Case:
    name: str
    """Unique within its file. The id is `<profile>/<file>/<name>`."""
    rule: str
    hunts: str
    source: str
    op: str
    input: dict[str, object]
    expected: dict[str, object]
    """`{"value": ...}` or `{"error": code}`."""
    needs: str | None = None
    explain: dict[str, str] | None = None
    tolerance: list[dict[str, float]] | None = None
    also: dict[str, object] | None = None


Files = dict[str, list[Case]]
"""Cases by `<profile>/<file>`. Each module in profiles/ has a function `files()` that returns this."""


def float_bits(value: float) -> str:
    return struct.pack(">d", value).hex()


def installed(package: str) -> str:
    """A case's `source` for a peer. It holds the version, so that another one shows up as drift."""
    return f"{package} {version(package)}"
