"""Standard output and standard error. A reader such as `head` must not be able to change the exit status."""

import errno
import os
from collections.abc import Callable
from typing import TextIO

from .wording import printable

# Windows reports a pipe that its reader has closed as an invalid argument.
_READER_LEFT = (errno.EPIPE, errno.ECONNRESET, *([errno.EINVAL] if os.name == "nt" else []))


class Output:
    """When the stream fails, the work goes on and only its text is dropped."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self.is_terminal = stream is not None and stream.isatty()
        # An error that lost some output, such as a full disk. A reader that closes the pipe early does not count.
        self.loss: OSError | None = None

    def print(self, line: str) -> None:
        # A user's text may have characters that the stream's encoding lacks, as in a pipe on Windows.
        encoding = getattr(self._stream, "encoding", None) or "utf-8"
        text = printable(line).encode(encoding, "backslashreplace").decode(encoding)
        self._attempt(lambda stream: stream.write(f"{text}\n"))

    def flush(self) -> None:
        self._attempt(lambda stream: stream.flush())

    def _attempt(self, action: Callable[[TextIO], object]) -> None:
        if self._stream is None:
            return
        try:
            action(self._stream)
        except OSError as error:
            self.loss = None if error.errno in _READER_LEFT else error
            # Python flushes the stream once more when it exits, and a failure there would set the status 120.
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            self._stream = None
