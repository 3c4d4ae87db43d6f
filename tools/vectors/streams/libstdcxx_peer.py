import ctypes
import functools
import subprocess
import tempfile
from pathlib import Path
from typing import cast

from .calls import Fields, Peer
from .cpython_peer import position_numbers


@functools.cache
def library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built = f"{folder}/peer.so"
        subprocess.run(["g++", "-shared", "-fPIC", Path(__file__).with_suffix(".cpp"), "-o", built], check=True)
        loaded = ctypes.CDLL(built)
    loaded.raw.restype = loaded.uniform_int.restype = ctypes.c_int64
    return loaded


def word(value: int) -> ctypes.c_uint32:
    if not 0 <= value < 2**32:
        raise ValueError("C++ would wrap this seed")
    return ctypes.c_uint32(value)


class LibstdcxxPeer(Peer):
    """C++ refuses nothing, so the refusals here are those of rule mt19937-7."""

    source = "libstdc++ 11 or later"
    stream: bytearray

    def __init__(self, start: Fields) -> None:
        self.stream = bytearray(library().engine_size())
        if "seed" in start:
            library().from_seed(self.engine(), word(cast(int, start["seed"])))
        elif "seed_seq" in start:
            values = [word(value) for value in cast(list[int], start["seed_seq"])]
            library().from_seed_seq(self.engine(), (ctypes.c_uint32 * len(values))(*values), len(values))
        else:
            library().from_text(self.engine(), " ".join(map(str, position_numbers(start))).encode())

    def engine(self) -> object:
        return ctypes.byref(ctypes.c_char.from_buffer(self.stream))

    def perform(self, name: str, arguments: Fields) -> object:
        if name == "raw":
            return library().raw(self.engine())
        if name == "state":
            text = ctypes.create_string_buffer(8192)
            library().to_text(self.engine(), text, len(text))
            *words, index = map(int, text.value.split())
            return {"words": words, "index": index}
        low, high = cast(int, arguments["min"]), cast(int, arguments["max"])
        if not -(2**63) <= low <= high < 2**63:
            raise ValueError("C++ leaves this range undefined")
        return library().uniform_int(self.engine(), ctypes.c_int64(low), ctypes.c_int64(high))
