"""Points to the option `seed_bits` when a reset may have failed for the size of its seed."""

import re
import sys

_ABOUT_A_SEED = re.compile(r"seed|overflow|too (large|big)|int32|32.bit|2\*\*3[12]", re.IGNORECASE)


def point_to_seed_bits(error: Exception, seed: int | None) -> None:
    """The error keeps its type, because callers may already catch it."""
    if seed is None or seed < 2**31:
        return
    narrower = "31" if seed < 2**32 else "32 (or 31)"
    hint = f"The episode's seed was {seed}. If that is too large, pass seed_bits={narrower}."
    message = str(error)
    if "seed_bits" in message:
        return
    is_likely = _ABOUT_A_SEED.search(f"{type(error).__name__} {message}") or str(seed) in message
    if (is_likely and error.args == (message,)) or not error.args:
        # Unlike a note, the message survives when a vector raises the error again outside the member's process.
        error.args = (f"{message} ({hint})".lstrip(),)
    elif sys.version_info >= (3, 11):
        error.add_note(hint)
