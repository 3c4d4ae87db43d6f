"""The small edits of a name that must each give another seed. spec/rules/generator-laws.md lists them."""

import json
import unicodedata
from collections.abc import Iterator, Sequence
from importlib.resources import files

_TABLE = json.loads(files(__package__).joinpath("generator-laws.json").read_bytes())
_INSERTIONS: list[str] = _TABLE["insertions"]
_AFFIXES: list[str] = _TABLE["affixes"]

NAMES: list[str] = [*_TABLE["names"], _TABLE["long_name"]["segment"] * _TABLE["long_name"]["times"]]
LOOKALIKES: list[str] = _TABLE["lookalikes"]
NUMBERS: list[int] = _TABLE["numbers"]


def _positions_in(items: Sequence[str]) -> Sequence[int]:
    """A long name is edited only at its start, in its middle and at its end."""
    return (0, len(items) // 2, len(items) - 1) if len(items) > 64 else range(len(items))


def _rearranged(items: Sequence[str], at: int) -> list[list[str]]:
    """Leaves out, doubles and swaps the items of a list, which are characters or segments."""
    before, item, following = items[:at], items[at], items[at + 1] if at + 1 < len(items) else ""
    return [[*before, *items[at + 1 :]], [*before, item, *items[at:]], [*before, following, item, *items[at + 2 :]]]


def _edits_at(name: str, at: int) -> Iterator[str]:
    character = name[at]
    replacements = [chr(ord(character) + 1), chr(ord(character) + 256), character.upper(), character.lower()]
    if character in _INSERTIONS:
        replacements += [*_INSERTIONS, "\\"]
    replacements += [character + insertion for insertion in _INSERTIONS]
    yield from map("".join, _rearranged(name, at))
    yield from (name[:at] + replacement + name[at + 1 :] for replacement in replacements)


def edits_of(name: str) -> Iterator[str]:
    """The name, and all its edits."""
    yield from (name, unicodedata.normalize("NFD", name))
    for at in _positions_in(name):
        yield from _edits_at(name, at)
    segments = name.split("/")
    for at in _positions_in(segments):
        yield from map("/".join, _rearranged(segments, at))
    for affix in _INSERTIONS + _AFFIXES:
        yield from (affix + name, name + affix)
