"""The two schemes, written from the spec, for what no peer can show: `wide`, and the hashed messages."""

import hashlib

SOURCE = "reference implementation in tools/vectors"


def message(scheme: str, global_seed: int, task: str, repetition: int | None, path: str) -> bytes:
    if scheme == "classic":
        return ":".join(str(part) for part in (global_seed, task, repetition, path) if part is not None).encode()
    fields = [str(part).encode() for part in (global_seed, task, "" if repetition is None else repetition, path)]
    return b"".join(b"%d:%s," % (len(field), field) for field in fields)


def seed(scheme: str, global_seed: int, task: str, repetition: int | None, path: str) -> int:
    digest = hashlib.sha256(message(scheme, global_seed, task, repetition, path)).digest()
    if scheme == "classic":
        return int.from_bytes(digest[:4], "big") & 0x7FFFFFFF
    return int.from_bytes(digest[:8], "big") >> 11
