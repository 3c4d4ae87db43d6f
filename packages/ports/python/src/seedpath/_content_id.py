from hashlib import sha256

from ._checks import check_text
from ._errors import SeedingError
from ._schemes import netstring


def content_id(*texts: str) -> str:
    """An id for a row that has none, from the texts that make it what it is. Rule select-10 defines it.

    The texts are taken exactly as they are, and their order and their boundaries count.

    >>> content_id("What is 2+2?", "4")
    '663cacc09d9f6b94'
    """
    if not texts:
        raise SeedingError("invalid-text", "content_id needs at least one text, or every row would get the same id.")
    netstrings = (netstring(check_text(text, "text for content_id", "invalid-text")) for text in texts)
    return sha256("".join(netstrings).encode()).hexdigest()[:16]
