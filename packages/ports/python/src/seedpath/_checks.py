import re
from numbers import Integral

from ._errors import SeedingError, describe

MAX_SAFE_INTEGER = 2**53 - 1
# Python refuses to print a longer integer.
_MAX_SEED_DIGITS = 4300
_SEED_BOUND = 10**_MAX_SEED_DIGITS


def as_integer(value: object) -> int | None:
    """Converts a Python or NumPy integer to a plain `int`. Anything else gives None, even a boolean or 1.0."""
    if type(value) is int:
        return value
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None


def _too_many_digits() -> SeedingError:
    return SeedingError("invalid-global-seed", f"A global seed may have at most {_MAX_SEED_DIGITS} digits.")


def parse_seed(text: str) -> int:
    """Reads a global seed from a flag or an environment variable: ASCII digits and an optional minus, nothing else."""
    if not isinstance(text, str) or not re.fullmatch("0|-?[1-9][0-9]*", text):
        fix = "Write a whole number such as 42 or -7, without spaces, leading zeros, a point or an exponent."
        raise SeedingError("invalid-global-seed", f"{describe(text)} is not a seed. {fix}")
    if len(text.lstrip("-")) > _MAX_SEED_DIGITS:
        raise _too_many_digits()
    return int(text)


def check_global_seed(value: object) -> int:
    seed = as_integer(value)
    if seed is None:
        fix = "Pass an integer; read text with parse_seed()."
        raise SeedingError("invalid-global-seed", f"The global seed is {describe(value)}. {fix}")
    if abs(seed) >= _SEED_BOUND:
        raise _too_many_digits()
    return seed


def global_seed_to_json(seed: object) -> int | str | None:
    """Converts a global seed for storage. A large one becomes a string, because other languages would round it."""
    if seed is None:
        return None
    integer = check_global_seed(seed)
    return integer if abs(integer) <= MAX_SAFE_INTEGER else str(integer)


def check_text(value: object, what: str, code: str) -> str:
    if not isinstance(value, str):
        raise SeedingError(code, f"The {what} is {describe(value)}. Pass a string.")
    text = str(value)
    # A member of `class Role(str, Enum)` is "judge" but prints as "Role.JUDGE", and MASEval hashes the latter.
    if text != value:
        cause = "prints differently from the text that it holds, as an enum member does."
        raise SeedingError(code, f"The {what} {describe(value)} {cause} Pass its value.")
    try:
        text.encode()
    except UnicodeEncodeError:
        cause = "holds a lone surrogate, which has no UTF-8 form. Was it decoded from bytes that are not UTF-8?"
        raise SeedingError("invalid-text", f"The {what} {describe(value)} {cause}") from None
    return text


def check_path(value: object) -> str:
    return check_text(value, "component's name", "invalid-path")


def check_task_id(value: object) -> str:
    if isinstance(value, str):
        return check_text(value, "task id", "invalid-task-id")
    integer = as_integer(value)
    if integer is None or abs(integer) >= _SEED_BOUND:
        raise SeedingError("invalid-task-id", f"The task id is {describe(value)}. Pass a string or an integer.")
    return str(integer)


def check_index(value: object, what: str, code: str) -> int:
    index = as_integer(value)
    if index is None or not 0 <= index <= MAX_SAFE_INTEGER:
        raise SeedingError(code, f"The {what} is {describe(value)}. It must be an integer from 0 to 2^53 - 1.")
    return index


def check_repetition(value: object) -> int:
    return check_index(value, "repetition", "invalid-repetition")


def check_derived_seed(value: object, path: str) -> int:
    return check_index(value, f"generator's seed for {path!r}", "invalid-derived-seed")


def check_flag(value: object, name: str) -> bool:
    if isinstance(value, bool):
        return value
    raise SeedingError("invalid-options", f"The option {name} is {describe(value)}. Pass True or False.")


def check_word(value: object, code: str) -> int:
    word = as_integer(value)
    if word is None or not 0 <= word < 2**32:
        raise SeedingError(code, f"The seed is {describe(value)}. Pass an integer from 0 to 2^32 - 1.")
    return word
