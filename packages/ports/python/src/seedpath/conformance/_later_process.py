"""Makes this process look like a later one, in all that a seed could take from the clock or the interpreter."""

import datetime
import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

# This shift changes every field of a date, from the year to the millisecond.
_SHIFT_NS = (400 * 86_400_000 + 3_661_001) * 10**6

_Day = TypeVar("_Day", bound=datetime.date)


def _holds_text(value: object) -> bool:
    return any(map(_holds_text, value)) if isinstance(value, tuple) else isinstance(value, str | bytes)


def _later_class(real: type[_Day]) -> type:
    """Stands in for `date` or `datetime`, which are written in C and cannot be patched. It makes real instances."""
    shift = datetime.timedelta(microseconds=_SHIFT_NS // 1000)

    def later(read: Callable[..., _Day]) -> object:
        return staticmethod(lambda *arguments, **options: read(*arguments, **options) + shift)

    class StandIn(type):
        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, real)

    members = {name: later(getattr(real, name)) for name in ("now", "utcnow", "today") if hasattr(real, name)}
    members["__new__"] = lambda _, *arguments, **options: real(*arguments, **options)
    return StandIn(real.__name__, (real,), members)


def _replacements() -> list[tuple[object, object]]:
    """Each real function or class with its stand-in. The stand-ins call the real ones through a tuple."""
    real = (hash, time.time_ns, time.localtime, time.gmtime, time.ctime, time.strftime, time.asctime)

    def salted_hash(value: object) -> int:
        # Each new interpreter hashes text differently, and this imitates that. Inside a `__hash__` method the result
        # must not change, or its objects could no longer be found in dicts.
        in_hash_method = sys._getframe(1).f_code.co_name == "__hash__"
        return real[0]((value, 1) if _holds_text(value) and not in_hash_method else value)

    def now() -> float:
        return (real[1]() + _SHIFT_NS) / 1e9

    return [
        (hash, salted_hash),
        (time.time, now),
        (time.time_ns, lambda: real[1]() + _SHIFT_NS),
        (time.localtime, lambda seconds=None: real[2](now() if seconds is None else seconds)),
        (time.gmtime, lambda seconds=None: real[3](now() if seconds is None else seconds)),
        (time.ctime, lambda seconds=None: real[4](now() if seconds is None else seconds)),
        (time.strftime, lambda pattern, moment=None: real[5](pattern, moment or time.localtime())),
        (time.asctime, lambda moment=None: real[6](moment or time.localtime())),
        (datetime.date, _later_class(datetime.date)),
        (datetime.datetime, _later_class(datetime.datetime)),
    ]


@contextmanager
def as_in_a_later_process() -> Iterator[None]:
    """Replaces the clocks and `hash` in every module that holds them, as after `from time import time`."""
    replacements = _replacements()
    stand_ins = {id(real): stand_in for real, stand_in in replacements}
    with ExitStack() as undo:
        for holder in gc.get_referrers(*(real for real, _ in replacements)):
            if isinstance(holder, dict) and "__name__" in holder:
                for name, value in list(holder.items()):
                    if id(value) in stand_ins:
                        undo.callback(holder.__setitem__, name, value)
                        holder[name] = stand_ins[id(value)]
        yield
