"""Reads the seeds that a run recorded. `python -m seedpath verify` checks them."""

from collections.abc import Iterator
from contextlib import nullcontext
from os import PathLike
from typing import NamedTuple, TextIO

from ._errors import SeedingError
from ._verify.lines import open_text, read_lines
from ._verify.rows import RecordedSeed, read_row

__all__ = ["RecordedSeed", "SeedRow", "read_rows"]


class SeedRow(NamedTuple):
    """One line of a manifest or of a MASEval results file."""

    line: int
    scheme: str
    # The global seed exactly as it is written in the file, because that text is what was hashed. It is None when
    # seeding was disabled or the row does not say.
    global_seed: str | None
    task_id: str
    rep_index: int | None
    seeds: list[RecordedSeed]


def read_rows(source: str | PathLike[str] | TextIO) -> Iterator[SeedRow]:
    """The rows of a manifest or of a MASEval results file, one at a time and unverified.

    `source` is the path of a file, which may be compressed with gzip, or an open text file such as `io.StringIO(text)`.
    A damaged line raises a `SeedingError` that names it, and a file that cannot be opened raises `OSError`.
    """
    with open_text(source) if isinstance(source, str | PathLike) else nullcontext(source) as file:
        try:
            for row in map(read_row, read_lines(file)):
                yield SeedRow(row.line, row.scheme, row.global_seed, row.task_id, row.rep_index, row.seeds)
        except SeedingError as error:
            raise SeedingError(error.code, f"{getattr(file, 'name', 'the input')}: {error}") from None
