"""The lines of a file, one at a time."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple, TextIO

from .limits import MAX_LINE_LENGTH, bad_input, length_of

# JavaScript's white space. Python's lacks U+FEFF, and has U+0085 and four control characters besides.
SPACE = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))


class Line(NamedTuple):
    number: int
    text: str
    # Only the last line can lack its line end.
    is_finished: bool


def _read_line(file: TextIO) -> str:
    try:
        # The two more are for a byte order mark and the line end.
        text = file.readline(MAX_LINE_LENGTH + 2)
    except UnicodeDecodeError:
        raise bad_input("it is not UTF-8. Save it as UTF-8.") from None
    if "\0" in text:
        raise bad_input("it holds NUL bytes, so it is UTF-16 or not text. Save it as UTF-8.")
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
