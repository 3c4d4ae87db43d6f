"""Results are copied as soon as they arrive, because environments often reuse one buffer for every observation."""

import copyreg
import inspect
import math
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import Enum
from functools import partial
from types import ModuleType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._errors import SeedingError, describe


@dataclass(frozen=True)
class _Branch:
    """A container's kind and its copied contents, by their paths."""

    kind: str
    children: dict[str, object]


class Difference(NamedTuple):
    field: str
    expected: str
    actual: str


_ABSENT = _Branch("absent", {})
_LEAVES = (type(None), int, float, str, bytes, Enum, type)


def _key_path(path: str, key: object) -> str:
    if not isinstance(key, str) or not key or "." in key:
        return f"{path}[{key!r}]"
    return f"{path}.{key}" if path else key


def _state_of(value: object, path: str) -> dict[str, object]:
    """An object's attributes, and what pickle would save of it, which shows the state of built-in types and slots."""
    state: dict[str, object] = dict(getattr(value, "__dict__", {}))
    try:
        reduced = copyreg.dispatch_table.get(type(value), lambda each: each.__reduce_ex__(2))(value)
    except Exception:
        if state:
            return state
        # Skipping the value would report two episodes as equal without having compared them.
        cause = f"The field {path} holds {describe(value)}, which cannot be compared."
        raise SeedingError("invalid-environment", f"{cause} Return plain data, or pass ignore=[{path!r}].") from None
    if isinstance(reduced, str):
        return {"__name__": reduced}
    recipe: list[object] = [*reduced, None]
    arguments, saved = recipe[1:3]
    for part in saved if isinstance(saved, tuple) and len(saved) == 2 else [saved]:
        if isinstance(part, dict):
            state = {**part, **state}
        elif part is not None:
            state["__state__"] = saved
    return {**state, "__args__": arguments}


def _parts(value: object, path: str, ignored: Collection[str]) -> tuple[str, dict[str, object]]:
    """The kind of a container, and what it holds by path."""
    if isinstance(value, Mapping):
        return "a mapping", {_key_path(path, key): child for key, child in value.items()}
    if isinstance(value, Set):
        # The order of a set depends on its history, and is no part of its value.
        value = sorted(value, key=lambda item: repr(snapshot(item, ignored, f"{path}[]")))
    if isinstance(value, Sequence):
        items = {f"{path}[{index}]": item for index, item in enumerate(value)}
        return "a list", {f"{path}.length": len(value), **items}
    return f"a {type(value).__name__}", {_key_path(path, key): part for key, part in _state_of(value, path).items()}


def snapshot(value: object, ignored: Collection[str], path: str = "", parents: tuple[object, ...] = ()) -> object:
    """A deep copy for comparison, without the fields in `ignored`."""
    if path in ignored:
        return _ABSENT
    if isinstance(value, _LEAVES):
        return value
    if inspect.isroutine(value) or isinstance(value, partial | ModuleType):
        return _Branch("a function", {})
    if any(value is parent for parent in parents):
        return _Branch("a cycle", {})
    parents = (*parents, value)
    if hasattr(value, "__array__"):
        array = np.asanyarray(value.detach().cpu() if hasattr(value, "detach") and hasattr(value, "cpu") else value)
        is_plain = array.dtype.kind in "biuf" and not np.ma.isMaskedArray(array)
        if is_plain and not any(field.startswith(f"{path}[") for field in ignored):
            return np.array(array)
        return snapshot(array.tolist(), ignored, path, parents)
    kind, parts = _parts(value, path, ignored)
    return _Branch(kind, {at: snapshot(part, ignored, at, parents) for at, part in parts.items()})


def _show(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype} with shape {value.shape}"
    return value.kind if isinstance(value, _Branch) else describe(value)


def _are_equal_leaves(left: object, right: object) -> bool:
    if isinstance(left, float) and isinstance(right, float):
        both_nan = math.isnan(left) and math.isnan(right)
        return both_nan or (left == right and math.copysign(1, left) == math.copysign(1, right))
    return type(left) is type(right) and left == right


def _unequal_items(left: NDArray[np.generic], right: NDArray[np.generic], path: str) -> Iterator[Difference]:
    if (left.dtype, left.shape) != (right.dtype, right.shape):
        yield Difference(path, _show(left), _show(right))
    elif left.tobytes() != right.tobytes():
        for index in np.ndindex(left.shape):
            # Only a long double is still a NumPy scalar here. Its text shows all its digits.
            pair = [
                str(item) if isinstance(item, np.generic) else item for item in (left.item(index), right.item(index))
            ]
            yield from _differences(pair[0], pair[1], path + "".join(f"[{each}]" for each in index))


def _differences(left: object, right: object, path: str) -> Iterator[Difference]:
    if isinstance(left, np.ndarray) and isinstance(right, np.ndarray):
        yield from _unequal_items(left, right, path)
    elif isinstance(left, _Branch) and isinstance(right, _Branch) and left.kind == right.kind:
        for at in {**left.children, **right.children}:
            yield from _differences(left.children.get(at, _ABSENT), right.children.get(at, _ABSENT), at)
    elif not _are_equal_leaves(left, right):
        yield Difference(path, _show(left), _show(right))


def first_difference(expected: object, actual: object) -> Difference | None:
    """The first field in which two snapshots differ at all: NaN equals NaN, and 0.0 is not -0.0."""
    return next(_differences(expected, actual, ""), None)
