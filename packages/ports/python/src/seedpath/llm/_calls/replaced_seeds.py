"""Under `seedpath run --replace-seeds`, only the proxy knows which seed the server got, so only it may store one."""

import os
from pathlib import Path

from ..._errors import SeedingError

# `seedpath run --replace-seeds` sets this for its command.
_REPLACES_SEEDS_VARIABLE = "SEEDPATH_PROXY_REPLACES_SEEDS"


def check_seeds_are_kept(path: Path, flag: str, code: str) -> None:
    """`flag` is the one with which `run` keeps such a store itself."""
    if os.environ.get(_REPLACES_SEEDS_VARIABLE):
        cause = f"Under `seedpath run --replace-seeds`, {path} would show seeds that the server never got."
        bypass = f"If these calls bypass the proxy, unset {_REPLACES_SEEDS_VARIABLE}."
        raise SeedingError(code, f"{cause} Drop that flag, or use run's {flag} instead. {bypass}")
