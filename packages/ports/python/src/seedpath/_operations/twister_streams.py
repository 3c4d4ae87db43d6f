"""The `cpython` profile, run on the standard library itself, and the `mt19937` profile."""

from random import Random

from ..random import Mt19937
from .peer_refusals import Refusals, with_codes
from .stream_runs import StreamRun
from .values import Json, Operation, read_number

_SEED_REFUSALS: Refusals = [(UnicodeEncodeError, "'utf-8' codec can't encode", "invalid-text")]
_REFUSALS: Refusals = [
    (ValueError, "empty range|zero step", "invalid-range"),
    # Before 3.11, `choice` lets the sequence itself refuse.
    (IndexError, "cannot choose from an empty sequence|(list|range object) index out of range", "invalid-items"),
    (ValueError, "number of bits must be|cannot convert negative int|sample larger than population", "invalid-size"),
    (ValueError, "the number of weights|total of weights", "invalid-weights"),
    (TypeError, "cannot specify both weights and cumulative weights", "invalid-weights"),
]


def _read_position(state: Json) -> tuple[list[int], int]:
    return [int(word) for word in state["words"]], int(state["index"])


class _CPythonRun(StreamRun):
    def __init__(self, given: Json) -> None:
        if "state" in given:
            words, index = _read_position(given["state"])
            self.stream = Random(0)
            self.stream.setstate((3, (*words, index), None))
        elif "text" in given:
            with with_codes(_SEED_REFUSALS):
                self.stream = Random(given["text"])
        else:
            self.stream = Random(read_number(given["seed"]))

    def raw(self) -> int:
        return int(self.stream.getrandbits(32))

    def position(self) -> object:
        *words, index = self.stream.getstate()[1]
        return {"words": words, "index": index}

    @with_codes(_REFUSALS)
    def sample(self, method: str, arguments: Json) -> object:
        draw, keywords = getattr(self.stream, method), dict(arguments)
        if "population" in keywords:
            items = keywords.pop("population")
            return draw(range(items) if isinstance(items, int) else items, **keywords)
        positional = [keywords.pop(key) for key in ("k", "start", "stop") if key in arguments]
        return draw(*positional, **keywords)


class _Mt19937Run(StreamRun):
    def __init__(self, given: Json) -> None:
        if "state" in given:
            self.stream = Mt19937.from_position(*_read_position(given["state"]))
        elif "seed_seq" in given:
            self.stream = Mt19937.from_seed_seq(map(read_number, given["seed_seq"]))
        else:
            self.stream = Mt19937(read_number(given["seed"]))

    def raw(self) -> int:
        return int(self.stream.next_uint32())

    def position(self) -> object:
        words, index = self.stream.position
        return {"words": words, "index": index}

    def sample(self, method: str, arguments: Json) -> object:
        return getattr(self.stream, method)(**arguments)


CPYTHON: dict[str, Operation] = {"run": lambda given: _CPythonRun(given).play(given["calls"])}
MT19937: dict[str, Operation] = {"run": lambda given: _Mt19937Run(given).play(given["calls"])}
