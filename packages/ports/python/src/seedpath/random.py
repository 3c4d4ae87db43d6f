"""C++'s `std::mt19937`. The other streams are Python's own: `numpy.random.default_rng` and `random.Random`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random

from ._checks import as_integer, check_word
from ._errors import SeedingError, describe

__all__ = ["Mt19937"]

_STATE_WORDS = 624
_WORD = 0xFFFFFFFF


def _is_zero(words: Sequence[int]) -> bool:
    """Of the first word, only the top bit counts when the words are renewed."""
    return words[0] >> 31 == 0 and not any(words[1:])


def _words_from_seed(seed: int) -> list[int]:
    words = [seed]
    for index in range(1, _STATE_WORDS):
        words.append((1812433253 * (words[-1] ^ words[-1] >> 30) + index) & _WORD)
    return words


def _words_from_seed_seq(values: Sequence[int]) -> list[int]:
    words = [0x8B8B8B8B] * _STATE_WORDS
    addends = [len(values), *values]
    rounds = max(len(addends), _STATE_WORDS)
    for k in range(rounds + _STATE_WORDS):
        here, near, far = k % _STATE_WORDS, (k + 306) % _STATE_WORDS, (k + 317) % _STATE_WORDS
        if k < rounds:
            mixed = words[here] ^ words[near] ^ words[here - 1]
            first = 1664525 * (mixed ^ mixed >> 27)
            words[here] = (first + here + (addends[k] if k < len(addends) else 0)) & _WORD
            words[near] = (words[near] + first) & _WORD
            words[far] = (words[far] + words[here]) & _WORD
        else:
            mixed = (words[here] + words[near] + words[here - 1]) & _WORD
            first = 1566083941 * (mixed ^ mixed >> 27) & _WORD
            words[here] = (first - here) & _WORD
            words[near] ^= first
            words[far] ^= words[here]
    if _is_zero(words):
        words[0] = 0x80000000
    return words


def _engine_at(words: Sequence[int], index: int = _STATE_WORDS) -> Random:
    engine = Random(0)
    engine.setstate((3, (*words, index), None))
    return engine


class Mt19937:
    """Equal to `std::mt19937`, on the engine of `random.Random`. Copy it with `deepcopy`, and save it with `pickle`."""

    def __init__(self, seed: int) -> None:
        self._engine = _engine_at(_words_from_seed(check_word(seed, "invalid-stream-seed")))

    @classmethod
    def from_seed_seq(cls, values: Iterable[int]) -> Mt19937:
        """Seeded from a `std::seed_seq` of 32-bit values."""
        return cls._at(_words_from_seed_seq([check_word(value, "invalid-stream-seed") for value in values]))

    @classmethod
    def from_position(cls, words: Iterable[int], index: int) -> Mt19937:
        """The stream at a `position`, such as the `words` and `index` that TypeScript's `toJSON` saved."""
        numbers, at = [as_integer(word) for word in words], as_integer(index)
        checked = [word for word in numbers if word is not None and 0 <= word <= _WORD]
        if not len(checked) == len(numbers) == _STATE_WORDS or at is None or not 0 <= at <= _STATE_WORDS:
            fix = "Pass 624 integers from 0 to 2^32 - 1, and an index from 0 to 624."
            raise SeedingError("invalid-stream-state", f"This is not a position of an MT19937. {fix}")
        if _is_zero(checked):
            raise SeedingError(
                "invalid-stream-state", "The position's words are all zero, so it would only ever give zeros."
            )
        return cls._at(checked, at)

    @property
    def position(self) -> tuple[list[int], int]:
        """The engine's 624 words, and how many of them have been drawn. That is its whole state."""
        *words, index = self._engine.getstate()[1]
        return words, index

    def next_uint32(self) -> int:
        """The engine's next output."""
        return self._engine.getrandbits(32)

    def uniform_int(self, min: int, max: int) -> int:
        """An integer from `min` to `max`, both included, as from libstdc++ 11's `uniform_int_distribution`."""
        low, high = as_integer(min), as_integer(max)
        if low is None or high is None or not -(2**63) <= low <= high < 2**63:
            fix = "Pass two integers within int64, the smaller first."
            raise SeedingError("invalid-range", f"The range is {describe(min)} to {describe(max)}. {fix}")
        return low + self._up_to(high - low)

    def _up_to(self, limit: int) -> int:
        while limit > _WORD:
            value = self._up_to(limit >> 32) << 32 | self.next_uint32()
            if value <= limit:
                return value
        while True:
            product = self.next_uint32() * (limit + 1)
            if product & _WORD >= 2**32 % (limit + 1):
                return product >> 32

    @classmethod
    def _at(cls, words: Sequence[int], index: int = _STATE_WORDS) -> Mt19937:
        stream = cls.__new__(cls)
        stream._engine = _engine_at(words, index)
        return stream
