"""The lines of a file, one at a time."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from os import PathLike
from typing import NamedTuple, TextIO

from .limits import MAX_LINE_LENGTH, bad_input, length_of

# JavaScript's white space. Python's lacks U+FEFF, and has U+0085 and four control characters besides.
SPACE = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))


class Line(NamedTuple):
    number: int
    text: str
    # Only the last line can lack its line end.
    is_finished: bool


@contextmanager
def open_text(source: str | PathLike[str] | int) -> Iterator[TextIO]:
    """Opens a path or a file descriptor, and decompresses it if it is gzip. A descriptor is left open."""
    with open(source, "rb", closefd=not isinstance(source, int)) as file:
        # A pipe may show just one of gzip's two bytes at first.
        is_gzip = file.peek(2)[:2] in (b"\x1f\x8b", b"\x1f")
        with io.TextIOWrapper(gzip.GzipFile(fileobj=file) if is_gzip else file, encoding="utf-8") as text:
            yield text


def _read_line(file: TextIO) -> str:
    try:
        # The two extra characters allow for a byte order mark and the line end.
        text = file.readline(MAX_LINE_LENGTH + 2)
    except UnicodeDecodeError:
        raise bad_input("it is not UTF-8 text, so it is not a format that we read.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise bad_input(f"its gzip data is cut off or damaged ({error}).") from None
    if "\0" in text:
        raise bad_input("it holds NUL bytes, so it is UTF-16 or binary, and not a format that we read.")
    return text


def read_lines(file: TextIO) -> Iterator[Line]:
    """The lines that are not blank, without their ends. The file must be open with universal newlines."""
    for number in count(1):
        whole = _read_line(file)
        if not whole:
            return
        text = whole.removesuffix("\n")
        if number == 1:
            # The codec utf-8-sig would do this too, but it takes a file that ends within the mark for an empty one.
            text = text.removeprefix("\ufeff")
        if 2 * len(text) > MAX_LINE_LENGTH and length_of(text) > MAX_LINE_LENGTH:
            raise bad_input(f"line {number}: it is longer than the limit of {MAX_LINE_LENGTH} characters.")
        if text.strip(SPACE):
            yield Line(number, text, whole.endswith("\n"))
