"""Calls on a stream, and how their arguments and results are written."""

import copy
import hashlib
import json
import pickle
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from cases import Case, float_bits

Fields = dict[str, object]


@dataclass(frozen=True)
class Call:
    name: str
    arguments: Fields
    """As the peer takes them, by its own keywords."""
    times: int | None = None
    digest: bool = False
    big: bool = False
    refused: str | None = None
    """The code that stands for the exception which the peer must raise."""

    def to_json(self) -> object:
        options = {"times": self.times, "digest": self.digest or None, "big": self.big or None}
        return encode({"call": self.name, **self.arguments, **{k: v for k, v in options.items() if v is not None}})


class Allowance(NamedTuple):
    """How far each float of one call's result may be from the peer's."""

    relative: float
    absolute: float = 0.0


def call(name: str, *, times: int | None = None, digest: bool = False, big: bool = False, **arguments: object) -> Call:
    return Call(name, arguments, times, digest, big)


def refused(code: str, name: str, **arguments: object) -> Call:
    return Call(name, arguments, refused=code)


def encode(value: object) -> object:
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, float):
        return float_bits(value)
    # `str` alone refuses an integer of more than 4300 digits.
    return str(Decimal(value)) if type(value) is int else value


def flatten(result: object) -> Iterator[str]:
    if isinstance(result, list):
        for item in result:
            yield from flatten(item)
    else:
        yield str(result)


def holds_floats(result: object) -> bool:
    return re.search('"[0-9a-f]{16}"', json.dumps(result)) is not None


class Peer(ABC):
    """One stream of a real implementation."""

    source: str
    stream: object

    @abstractmethod
    def __init__(self, start: Fields) -> None: ...

    @abstractmethod
    def perform(self, name: str, arguments: Fields) -> object:
        """Any call but `clone` and `restore`, with a result of plain Python values."""

    def once(self, step: Call) -> object:
        if step.name == "restore":
            self.stream = pickle.loads(pickle.dumps(self.stream))
            return None
        if step.name == "clone":
            duplicate = copy.deepcopy(self.stream)
            draw = self.perform("raw", {})
            self.stream = duplicate
            return draw
        return self.perform(step.name, dict(step.arguments))

    def play(self, step: Call) -> object:
        try:
            result = encode(self.once(step) if step.times is None else [self.once(step) for _ in range(step.times)])
        except (ValueError, OverflowError, IndexError, TypeError):
            if step.refused is None:
                raise
            return {"error": step.refused}
        if step.refused:
            raise AssertionError(f"{self.source} accepts {step}")
        return hashlib.sha256(",".join(flatten(result)).encode()).hexdigest() if step.digest else result

    @classmethod
    def allowance(cls, step: Call) -> Allowance | None:
        """None for a call whose result is exact."""
        return None

    @classmethod
    def case(cls, name: str, rule: str, hunts: str, start: Fields, *calls: Call) -> Case:
        """Records the calls, followed by a raw draw."""
        steps = [*calls, call("raw")]
        peer = cls(start)
        request = {**{key: encode(value) for key, value in start.items()}, "calls": [step.to_json() for step in steps]}
        results = [peer.play(step) for step in steps]
        tolerance = [
            {"result": position, **allowance._asdict()}
            for position, step in enumerate(steps)
            if (allowance := cls.allowance(step)) and holds_floats(results[position])
        ]
        return Case(name, rule, hunts, cls.source, "run", request, {"value": results}, tolerance=tolerance or None)

    @classmethod
    def refused_start(cls, name: str, rule: str, hunts: str, start: Fields, code: str) -> Case:
        try:
            cls(start)
        except ValueError:
            request = {**{key: encode(value) for key, value in start.items()}, "calls": []}
            return Case(name, rule, hunts, cls.source, "run", request, {"error": code})
        raise AssertionError(f"{cls.source} accepts {start}")
