"""Ranks, costs and the order that they give, by the rules of spec/rules/select.md."""

import math
import secrets
from collections.abc import Callable
from hashlib import sha256
from numbers import Real
from typing import SupportsIndex

from ._checks import as_integer, check_global_seed, check_path, check_task_id
from ._errors import SeedingError, describe
from ._schemes import netstring, read_64_bits

RANK_COUNT = 2**53

# The cost over the weight, the rank and the key. Python compares text by code point, which is the order of UTF-8.
Place = tuple[float, int, str]


def seed_or_fresh(seed: SupportsIndex | None) -> int:
    return secrets.randbits(64) if seed is None else check_global_seed(seed)


def check_key(key: object) -> str:
    if type(key) is str and key.isascii():
        return key
    if isinstance(key, str) or as_integer(key) is not None:
        return check_task_id(key)
    fix = "A key is text or an integer. For other items, pass one such as key=lambda row: row['id']."
    raise SeedingError("invalid-task-id", f"An item's key is {describe(key)}. {fix}")


def ranker_of(seed: int, name: str) -> Callable[[str], int]:
    """Gives the function from a key to its rank. The parts that all keys share are written once."""
    before, after = netstring(str(seed)).encode(), (netstring("") + netstring(check_path(name))).encode()

    def rank_of(key: str) -> int:
        encoded = key.encode()
        return read_64_bits(sha256(b"%b%d:%b,%b" % (before, len(encoded), encoded, after)).digest())[0] >> 11

    return rank_of


def cost_of(rank: int) -> float:
    """-log2(1 - rank / 2^53), found bit by bit, because `math.log2` differs between hosts in the last place.

    Squaring a number from 1 to 2 doubles its logarithm, and the next bit is 1 when the square reaches 2.
    """
    mantissa, cost, step = (RANK_COUNT - rank) / RANK_COUNT, 0.0, 0.5
    while mantissa < 1:
        mantissa *= 2
        cost += 1
    for _ in range(47):
        mantissa *= mantissa
        if mantissa >= 2:
            mantissa /= 2
            cost -= step
        step /= 2
    return cost


def weighted_place(key: str, rank: int, weight: object) -> Place | None:
    """None for an item of weight 0, which is left out."""
    try:
        number = float(weight) if isinstance(weight, Real) and not isinstance(weight, bool) else math.nan
    except OverflowError:
        number = math.inf
    if not 0 <= number < math.inf:
        message = f"The weight of {describe(key)} is {describe(weight)}. Pass a finite number from 0 up."
        raise SeedingError("invalid-weight", message)
    return (cost_of(rank) / number, rank, key) if number else None
