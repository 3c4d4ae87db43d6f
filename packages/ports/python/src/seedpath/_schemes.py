"""The two schemes. The text that is hashed is a head, which a generator computes once, followed by the path."""

from collections.abc import Callable
from hashlib import sha256
from struct import Struct
from typing import Literal, NamedTuple

from ._errors import SeedingError, describe

Scheme = Literal["classic", "wide"]

_read_32_bits: Callable[[bytes], tuple[int]] = Struct(">I").unpack_from
read_64_bits: Callable[[bytes], tuple[int]] = Struct(">Q").unpack_from


def netstring(text: str) -> str:
    return f"{len(text.encode())}:{text},"


def _classic_head(global_seed: object, task_id: object, rep_index: object = None) -> bytes:
    return (f"{global_seed}:{task_id}:" if rep_index is None else f"{global_seed}:{task_id}:{rep_index}:").encode()


def _classic_seed(head: bytes, path: bytes) -> int:
    return _read_32_bits(sha256(head + path).digest())[0] & 0x7FFFFFFF


def _wide_head(global_seed: object, task_id: object, rep_index: object = None) -> bytes:
    repetition = "" if rep_index is None else str(rep_index)
    return (netstring(str(global_seed)) + netstring(str(task_id)) + netstring(repetition)).encode()


def _wide_seed(head: bytes, path: bytes) -> int:
    return read_64_bits(sha256(b"%b%d:%b," % (head, len(path), path)).digest())[0] >> 11


class Rules(NamedTuple):
    head: Callable[..., bytes]
    seed: Callable[[bytes, bytes], int]


SCHEMES = {"classic": Rules(_classic_head, _classic_seed), "wide": Rules(_wide_head, _wide_seed)}


def check_scheme(value: object) -> Scheme:
    if value == "classic":
        return "classic"
    if value == "wide":
        return "wide"
    raise SeedingError("invalid-scheme", f'There is no scheme {describe(value)}. Choose "classic" or "wide".')
