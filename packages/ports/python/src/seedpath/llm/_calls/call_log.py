"""The file of spec/rules/calls.md, which several processes and languages can append to at once."""

import json
import os
import time
from pathlib import Path

from ..._errors import SeedingError
from ..._json_text import JsonObject
from .._options import check_file_path
from .append_only import open_append_only
from .replaced_seeds import check_seeds_are_kept

_CUT_OFF = b" [cut off]\n"
_LINE_START = b'{"format":1,"kind":"call"'
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def _is_call(line: bytes) -> bool:
    try:
        call = json.loads(line)
    except ValueError:
        # The first writer may have been cut off, or may be writing still.
        start = line.removesuffix(_CUT_OFF)
        return _LINE_START.startswith(start[: len(_LINE_START)])
    return isinstance(call, dict) and call.get("kind") == "call"


def _ends_in_line_end(descriptor: int) -> bool:
    try:
        # An empty file has no last byte, a pipe cannot seek, and a device stays at 0.
        return (os.lseek(descriptor, -1, os.SEEK_END) == 0 and not os.fstat(descriptor).st_size) or os.read(
            descriptor, 1
        ) == b"\n"
    except OSError:
        return True


def _was_cut_off(descriptor: int) -> bool:
    """Another writer's line may be only partly visible while it is being written, so this looks more than once."""
    for pause in (0.001, 0.02):
        if _ends_in_line_end(descriptor):
            return False
        time.sleep(pause)
    return not _ends_in_line_end(descriptor)


class CallLog:
    """A file with one JSON line for each generation call, for `seedpath verify` and `seedpath diff`.

    It holds no prompt, reply or credential. Lines are appended, so threads, processes and reruns can share a file.
    A file that cannot be written, or that holds anything but calls, is refused at once with `log-failed`. So is
    any log in a program that `seedpath run --replace-seeds` started.
    """

    def __init__(self, file: str | os.PathLike[str]) -> None:
        self._file = check_file_path(file, "The file of a call log")
        check_seeds_are_kept(self._file, "--log", "log-failed")
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with open(open_append_only(self._file), "rb") as opened:
                # A pipe or a terminal has no size, and reading it would wait.
                first_line = opened.readline(1 << 20) if os.fstat(opened.fileno()).st_size else b""
        except OSError as error:
            raise self._failure(error) from error
        if not _is_call(first_line):
            raise SeedingError("log-failed", f"{self._file} is not a call log, so nothing is added. Name another file.")

    @property
    def file(self) -> Path:
        """The absolute path."""
        return self._file

    def _append(self, call: JsonObject) -> None:
        # A lone surrogate in a model's name becomes its JSON escape.
        line = (_encode(call) + "\n").encode("utf-8", "backslashreplace")
        try:
            # The file is opened for each line, so that a log needs no closing and can be pickled.
            descriptor = open_append_only(self._file)
            try:
                line = _CUT_OFF + line if _was_cut_off(descriptor) else line
                if os.write(descriptor, line) < len(line):
                    raise OSError("only part of a line was written")
            finally:
                os.close(descriptor)
        except OSError as error:
            raise self._failure(error) from error

    def _failure(self, error: OSError) -> SeedingError:
        return SeedingError("log-failed", f"The call log {self._file} cannot be written: {error.strerror or error}.")
