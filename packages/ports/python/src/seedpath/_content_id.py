from hashlib import sha256

from ._checks import check_text
from ._errors import SeedingError
from ._json_text import canonical
from ._schemes import netstring


def content_id(*texts: str) -> str:
    """Makes an id for a task or item that has none, by hashing the texts that identify it.

    The texts are used exactly as they are, and both their order and the boundaries between them affect the id. Rule
    select-10 defines it.

    >>> content_id("What is 2+2?", "4")
    '663cacc09d9f6b94'
    """
    if not texts:
        raise SeedingError("invalid-text", "content_id needs at least one text, or every row would get the same id.")
    netstrings = (netstring(check_text(text, "text for content_id", "invalid-text")) for text in texts)
    return sha256("".join(netstrings).encode()).hexdigest()[:16]


def canonical_json(value: object) -> str:
    """Writes a value as canonical JSON (RFC 8785), with sorted keys and no spaces, so equal values give the same text.

    Use it to give `content_id` a value that is not text, as `seedpath plan --id-from` does. An integer keeps every
    digit, and NaN and the infinities become null. Anything that JSON lacks, such as a date, raises `SeedingError`.
    """
    try:
        return canonical(value)
    except AttributeError:
        cause = "JSON has no form for a key that is not text."
    except (TypeError, ValueError) as error:
        cause = str(error)
    except RecursionError:
        cause = "The value contains itself, or is nested too deeply."
    raise SeedingError("invalid-text", cause)
