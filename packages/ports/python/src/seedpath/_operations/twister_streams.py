"""The `cpython` profile, run on the standard library itself, and the `mt19937` profile."""

from random import Random

from .._checks import check_text
from ..random import Mt19937
from .stream_runs import StreamRun
from .values import Json, Operation, read_number


def _position_of(engine: Random) -> object:
    *words, index = engine.getstate()[1]
    return {"words": words, "index": index}


def _at_position(state: Json) -> Mt19937:
    return Mt19937._at([int(word) for word in state["words"]], int(state["index"]))


class _CPythonRun(StreamRun):
    def __init__(self, given: Json) -> None:
        if "state" in given:
            self.stream = _at_position(given["state"])._engine
        elif "text" in given:
            self.stream = Random(check_text(given["text"], "seed", "invalid-stream-seed"))
        else:
            self.stream = Random(read_number(given["seed"]))

    def raw(self) -> int:
        return int(self.stream.getrandbits(32))

    def position(self) -> object:
        return _position_of(self.stream)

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
            self.stream = _at_position(given["state"])
        elif "seed_seq" in given:
            self.stream = Mt19937.from_seed_seq(map(read_number, given["seed_seq"]))
        else:
            self.stream = Mt19937(read_number(given["seed"]))

    def raw(self) -> int:
        return int(self.stream.next_uint32())

    def position(self) -> object:
        return _position_of(self.stream._engine)

    def sample(self, method: str, arguments: Json) -> object:
        return getattr(self.stream, method)(**arguments)


CPYTHON: dict[str, Operation] = {"run": lambda given: _CPythonRun(given).play(given["calls"])}
MT19937: dict[str, Operation] = {"run": lambda given: _Mt19937Run(given).play(given["calls"])}
