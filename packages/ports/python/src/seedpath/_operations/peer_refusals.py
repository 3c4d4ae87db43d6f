"""NumPy and the standard library have no error codes, so their refusals are known by class and message."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .. import SeedingError

# The exception's class, a pattern that its message starts with, and the spec's code.
Refusals = Sequence[tuple[type[Exception], str, str]]


@contextmanager
def with_codes(refusals: Refusals) -> Iterator[None]:
    """An exception that is not listed stays as it is and becomes a fault, so that no mistake passes for a refusal."""
    try:
        yield
    except Exception as error:
        for kind, pattern, code in refusals:
            if isinstance(error, kind) and re.match(pattern, str(error), re.IGNORECASE):
                raise SeedingError(code, str(error)) from error
        raise
