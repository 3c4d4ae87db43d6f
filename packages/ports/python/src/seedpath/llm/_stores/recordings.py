import os
import re
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

from ..._errors import SeedingError, describe
from .._calls.ignored import check_ignored
from .._calls.replaced_seeds import check_seeds_are_kept
from .._options import check_choice, check_file_path
from .folder import Folder

Mode = Literal["record", "replay", "refresh", "off"]
_MODES: tuple[Mode, ...] = get_args(Mode)
_MODE_VARIABLE = "SEEDPATH_RECORDINGS_MODE"


def _mode_from_environment() -> Mode:
    text = os.environ.get(_MODE_VARIABLE) or "record"
    for mode in _MODES:
        if text == mode:
            return mode
    raise SeedingError("invalid-options", f"{_MODE_VARIABLE} is {describe(text)}. Choose one of {', '.join(_MODES)}.")


class Recordings:
    """A folder of stored replies, which TypeScript reads and writes too. Make one for a run, and give it to transports.

    The `mode` is by default the variable `SEEDPATH_RECORDINGS_MODE`, or else `record`. With `calls="all"`, embeddings
    and every other POST of a JSON object are recorded too. `ignore` names what may change between runs: fields such as
    `"user"` or `"messages.*.name"`, and compiled patterns, which match in the request's texts.
    A program that `seedpath run --replace-seeds` started cannot record, and gets `invalid-options`.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str],
        *,
        mode: Mode | None = None,
        calls: Literal["generation", "all"] = "generation",
        ignore: Sequence[str | re.Pattern[str]] = (),
    ) -> None:
        self._mode = _mode_from_environment() if mode is None else mode
        check_choice(self._mode, "mode", *_MODES)
        check_choice(calls, "calls", "generation", "all")
        self._state = Folder(
            check_file_path(folder, "The recordings' folder"),
            check_ignored(ignore),
            is_offline=self._mode == "replay",
            takes_all_calls=calls == "all",
            refresh_time=time.time() if self._mode == "refresh" else None,
        )
        if self._mode in ("record", "refresh"):
            check_seeds_are_kept(self._state.path, "--recordings", "invalid-options")

    @property
    def folder(self) -> Path:
        """The folder's absolute path. The folder is created when the first reply is recorded."""
        return self._state.path

    @property
    def mode(self) -> Mode:
        """The mode in force."""
        return self._mode
