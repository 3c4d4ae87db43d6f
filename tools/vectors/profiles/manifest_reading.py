"""The `manifest` profile: from the text of a manifest to its rows."""

import json
from collections.abc import Iterator

from cases import Case, Files
from reference_manifest import spell
from stored_cases import GLOBAL_SEEDS, REPETITIONS, SAFE, TEXTS, Fields, case

from profiles.manifest_contexts import LONE_SURROGATES

ROW: Fields = {
    "format": 1,
    "scheme": "classic",
    "global_seed": 42,
    "task_id": "t",
    "rep_index": 0,
    "seeds": {"agent": 1353160734},
    "constant_seeds": {"agent": 821848963},
}

WRONG_SEEDS: Fields = {
    "null": None,
    "list": [],
    "negative": {"a": -1},
    "too-large": {"a": SAFE + 1},
    "wraps": {"a": 2**64},
    "fraction": {"a": 0.5},
    "text": {"a": "7"},
    "true": {"a": True},
    "null-seed": {"a": 7, "b": None},
}
# By key: values that are refused.
WRONG_VALUES: dict[str, Fields] = {
    "format": {"newer": 2, "zero": 0, "text": "1", "true": True, "null": None, "fraction": 1.5, "wraps": 2**32 + 1},
    "scheme": {"unknown": "narrow", "capital": "Classic", "null": None},
    "global_seed": {
        "fraction": 42.5,
        "true": True,
        "empty": "",
        "zero-as-text": "0",
        "leading-zero": "042",
        "plus": "+42",
        "space": " 42",
        "line-feed": "42\n",
        "other-digits": "4\u0662",
    },
    "task_id": {"null": None, "integer": 7, "true": True},
    "rep_index": {"negative": -1, "too-large": SAFE + 1, "wraps": 2**64, "fraction": 0.5, "text": "3", "false": False},
    "seeds": WRONG_SEEDS,
    "constant_seeds": WRONG_SEEDS,
}


def written(**changes: object) -> str:
    return spell(ROW | changes) + "\n"


def respelled(**changes: object) -> str:
    """Python's default spelling, with spaces and ASCII escapes, which is not the one that a port writes."""
    return json.dumps(ROW | changes) + "\n"


def read() -> Iterator[Case]:
    def reading(name: str, hunts: str, text: str) -> Case:
        made = case(name, 13, hunts, "read_manifest", {"text": text})
        assert "value" in made.expected, name
        return made

    first, second = written(), written(task_id="a", rep_index=1)
    yield reading("as-written", "one path kept once, or the two kinds swapped", first)
    yield reading("empty-text", "a refusal, or one empty row", "")
    yield reading("no-seeds", "null for no seeds", written(seeds={}, constant_seeds={}))
    yield reading("no-repetition", "repetition 0 for none", written(rep_index=None, seeds={}))
    for scheme in ("wide", "custom"):
        yield reading(scheme, "the default scheme, or checking the seeds", written(scheme=scheme))
    sizes = {f"s{seed}": seed for seed in (0, *REPETITIONS)}
    yield reading("sizes-of-seeds", "a seed that is cut, or 0 left out", written(seeds=sizes, constant_seeds=sizes))
    for index in REPETITIONS:
        yield reading(f"repetition-{index}", "a repetition that is cut", written(rep_index=index))
    for name, seed in GLOBAL_SEEDS.items():
        stored = seed if seed is None or abs(seed) <= SAFE else str(seed)
        yield reading(f"global-seed-{name}", "a global seed that is cut, rounded or lost", written(global_seed=stored))
    yield reading("small-global-seed-as-string", "refusing it", written(global_seed="-7"))
    for name, (_, text) in TEXTS.items():
        names = {"task_id": text, "seeds": {text: 1}, "constant_seeds": {text: 2}}
        yield reading(name, "misreading escapes, or ending a line early", written(**names) + respelled(**names))
    special = {"__proto__": 1, "constructor": 2, "format": 3}
    yield reading("object-keys", "paths that an object treats specially", written(seeds=special))
    yield reading("unsorted-and-repeated", "sorting or merging rows", first + second + first)
    fewer = written(global_seed=None, rep_index=None, seeds={"b": 1}, constant_seeds={})
    yield reading("rows-that-differ", "values left over from the row before", first + fewer + second)
    yield reading("no-last-line-feed", "losing the last line", first + second.rstrip())
    yield reading("carriage-returns", "refusing a file from Windows", f"{first}\n{second}".replace("\n", "\r\n"))
    yield reading("blank-lines", "stopping at a blank line, or refusing it", f"\n{first}\n \t\n{second}\n ")
    yield reading("byte-order-mark", "refusing it", "\ufeff" + first)
    long = {f"{index:02}{'x' * 4000}": index for index in range(17)}
    yield reading("long-line", "a buffer of 64 KiB", written(seeds=long) + second)
    yield reading("white-space", "matching the text", f" \t{respelled().rstrip()}\t \n")
    yield reading("keys-reversed", "reading by position", json.dumps(dict(reversed(ROW.items()))))
    yield reading("unknown-keys", "refusing them", respelled(note={"task_id": "u"}, more=[1.5, None]))
    odd_member = respelled(**{"note\ud800": "\udfff"})
    yield reading("surrogate-in-unknown-member", "checking members that are ignored", odd_member)
    yield reading("keys-in-capitals", "ignoring the case of keys", written(TASK_ID="u", Format=2, Seeds={"b": 1}))
    yield reading("repeated-key", "the first, or merging both", first[:-2] + ',"task_id":"u","seeds":{"b":1}}')
    yield reading("repeated-path", "the first of a repeated path", first.replace("1353160734", '1,"agent":2'))


def refused() -> Iterator[Case]:
    def refusing(name: str, hunts: str, text: str) -> Case:
        made = case(name, 14, hunts, "read_manifest", {"text": text})
        assert "error" in made.expected, name
        return made

    good = written()
    others = {"null": "null", "list": json.dumps([ROW]), "number": "1", "string": json.dumps(good)}
    for name, text in others.items():
        yield refusing(f"{name}-for-object", "taking it for an empty object", text)
    yield refusing("cut-short", "dropping an unfinished last line", good + good[:-2])
    yield refusing("damaged-in-the-middle", "skipping the line", f"{good}oops\n{good}")
    yield refusing("two-on-one-line", "a decoder of JSON streams", good.rstrip() + good)
    yield refusing("one-on-two-lines", "a decoder of JSON streams", good.replace(",", ",\n", 1))
    yield refusing("text-after-the-object", "stopping at the object's end", good.rstrip() + "}\n")
    yield refusing("newer-with-other-keys", "checking the keys before the format", '{"format":2,"scheme":[]}')
    yield refusing("newer-second-line", "checking the first line only", good + written(format=2))
    yield refusing("first-fault-counts", "checking every format first", written(task_id=None) + written(format=2))
    for key in ROW:
        rest = {other: value for other, value in ROW.items() if other != key}
        yield refusing(f"no-{key}", "a default, or the value of the row before", good + json.dumps(rest))
    yield refusing("key-in-capitals", "ignoring the case of keys", good.replace("task_id", "Task_ID"))
    for key, values in WRONG_VALUES.items():
        for name, value in values.items():
            yield refusing(f"{key}-{name}", "converting the value, or a default", good + respelled(**{key: value}))
    for name, text in LONE_SURROGATES.items():
        for key, value in (("task_id", text), ("seeds", {text: 1}), ("constant_seeds", {text: 1})):
            yield refusing(f"{key}-surrogate-{name}", "U+FFFD in its place", respelled(**{key: value}))


def files() -> Files:
    return {f"manifest/{make.__name__}-rows": list(make()) for make in (read, refused)}
