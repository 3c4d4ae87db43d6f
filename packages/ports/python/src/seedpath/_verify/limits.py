"""The limits of the Node command, so that both refuse the same files."""

from .._checks import check_text
from .._errors import SeedingError

MAX_LINE_LENGTH = 64 * 2**20
MAX_NAME_LENGTH = 4096
# Rows and seeds together that are searched for doubled rows and shared seeds.
MAX_REMEMBERED = 16_000_000
MAX_CALLS = 2_000_000


def bad_input(problem: str) -> SeedingError:
    return SeedingError("invalid-input", problem)


def length_of(text: str) -> int:
    """In UTF-16 units, which is what JavaScript counts."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def check_length(text: str, what: str) -> str:
    if length_of(text) > MAX_NAME_LENGTH:
        raise bad_input(f"The {what} has {length_of(text)} characters; the limit is {MAX_NAME_LENGTH}.")
    return text


def check_name(name: str) -> str:
    if name.isascii() and len(name) <= MAX_NAME_LENGTH:
        return name
    return check_text(check_length(name, "task id or path"), "task id or path", "invalid-text")
