import platform
import random
from typing import cast

from .calls import Fields, Peer


def untempered(output: int) -> int:
    """The state word that MT19937 gives as this output. Repeating an XOR-shift often enough inverts it."""
    for shift, mask in [(-18, 0xFFFFFFFF), (15, 0xEFC60000), (7, 0x9D2C5680), (-11, 0xFFFFFFFF)]:
        word = output
        for _ in range(5):
            word = output ^ ((word << shift if shift > 0 else word >> -shift) & mask)
        output = word
    return output


def state_before(*outputs: int) -> Fields:
    """An MT19937 position whose next raw outputs are the given ones."""
    words = [*range(1, 625 - len(outputs)), *map(untempered, outputs)]
    return {"state": {"words": words, "index": 624 - len(outputs)}}


def position_numbers(start: Fields) -> list[int]:
    position = cast(Fields, start["state"])
    return [*cast(list[int], position["words"]), cast(int, position["index"])]


class CPythonPeer(Peer):
    source = f"{platform.python_implementation()} {'.'.join(platform.python_version_tuple()[:2])}"
    stream: random.Random

    def __init__(self, start: Fields) -> None:
        self.stream = random.Random(cast(int | str, start.get("seed", start.get("text"))))
        if "state" in start:
            self.stream.setstate((3, tuple(position_numbers(start)), None))

    def perform(self, name: str, arguments: Fields) -> object:
        population = arguments.pop("population", None)
        items = range(population) if isinstance(population, int) else cast(list[object], population)
        match name:
            case "raw":
                return self.stream.getrandbits(32)
            case "getrandbits":
                return self.stream.getrandbits(cast(int, arguments["k"]))
            case "state":
                *words, index = self.stream.getstate()[1]
                return {"words": words, "index": index}
            case "shuffle":
                shuffled = list(items)
                self.stream.shuffle(shuffled)
                return shuffled
        return getattr(self.stream, name)(*([] if population is None else [items]), **arguments)
