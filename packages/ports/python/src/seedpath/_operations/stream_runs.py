"""The operation `run`, which the stream profiles share."""

import pickle
from abc import ABC, abstractmethod
from copy import deepcopy
from hashlib import sha256

from .. import SeedingError
from .values import Json, read_float, read_number, written

_CONTROL_FIELDS = ("call", "times", "digest", "big")
_WEIGHT_FIELDS = ("p", "weights", "cum_weights")


class StreamRun(ABC):
    """Holds one stream, and plays calls on it."""

    stream: Json

    @abstractmethod
    def raw(self) -> int: ...

    @abstractmethod
    def position(self) -> object: ...

    @abstractmethod
    def sample(self, method: str, arguments: Json) -> object: ...

    def play(self, calls: Json) -> list[object]:
        return [self._result(call) for call in calls]

    def _result(self, call: Json) -> object:
        method, arguments = call["call"], _read_arguments(call)
        try:
            results = [self._call(method, arguments) for _ in range(int(call.get("times", 1)))]
        except SeedingError as error:
            return {"error": error.code}
        result = written(results if "times" in call else results[0])
        return sha256(",".join(_flattened(result)).encode()).hexdigest() if call.get("digest") else result

    def _call(self, method: str, arguments: Json) -> object:
        match method:
            case "raw":
                return self.raw()
            case "state":
                return self.position()
            case "clone":
                copy = deepcopy(self.stream)
                draw, self.stream = self.raw(), copy
                return draw
            case "restore":
                self.stream = pickle.loads(pickle.dumps(self.stream))
                return None
            case "shuffle":
                items = arguments["population"]
                items = list(range(items) if isinstance(items, int) else items)
                self.stream.shuffle(items)
                return items
        return self.sample(method, arguments)


def _read_arguments(call: Json) -> Json:
    def read(key: str, field: Json) -> object:
        if key in _WEIGHT_FIELDS:
            return [read_float(weight) for weight in field]
        if isinstance(field, str) and call["call"] in ("uniform", "normal") and key != "size":
            return read_float(field)
        return read_number(field)

    return {key: read(key, field) for key, field in call.items() if key not in _CONTROL_FIELDS}


def _flattened(result: Json) -> list[str]:
    return [text for item in result for text in _flattened(item)] if isinstance(result, list) else [result]
