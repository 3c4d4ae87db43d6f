"""Checks of the options that the transports, the call log and the recordings share."""

import os
from pathlib import Path

from .._errors import SeedingError, describe


def check_choice(value: object, option: str, *choices: str) -> None:
    if not isinstance(value, str) or value not in choices:
        fix = "Choose " + " or ".join(f'"{choice}"' for choice in choices)
        raise SeedingError("invalid-options", f"The option {option} is {describe(value)}. {fix}.")


def check_file_path(value: object, what: str) -> Path:
    """Returns an absolute path, so that a later change of the working directory does not affect it."""
    if not isinstance(value, str | os.PathLike) or not isinstance(text := os.fspath(value), str) or not text:
        raise SeedingError("invalid-options", f"{what} is {describe(value)}. Pass a path.")
    return Path(text).absolute()
