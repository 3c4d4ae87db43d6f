"""How the spelling of a value in a body counts: above all that of a seed with a point or an exponent."""

import json
from collections.abc import Iterator
from dataclasses import replace

from cases import Case, Files
from reference_calls import Call

from profiles.call_seeds import PLAIN, case, post
from profiles.providers import BODY, TABLE, applied
from profiles.recording_keys import key
from profiles.recording_replies import Endpoint

HUNTS = "judging a number by its spelling"


def seeded(number: str) -> Call:
    return post(f'{{"model":"m","messages":[],"seed":{number}}}')


def in_text() -> Iterator[Case]:
    """A body's text reaches a port as it is written here. The protocol's JSON may respell a plain number on the way."""
    kept = {
        "point": ("7.0", 7),
        "exponent": ("7e2", 700),
        "negative-exponent": ("700E-2", 7),
        "minus-0": ("-0.0", 0),
        "rounds-to-whole": ("7.00000000000000000001", 7),
        "rounded-beyond-53-bits": ("9007199254740993.0", "9007199254740992"),
        "exact-value-of-a-large-float": ("1.234567890123456789e18", "1234567890123456768"),
    }
    for name, (number, sent) in kept.items():
        yield case(name, 10, HUNTS, [seeded(number)], status=["kept"], sent_seed=[sent])
    yield case("fraction", 10, "cutting off the fraction", [seeded("7.5")], error="invalid-request-seed")
    yield case("infinite", 10, "taking infinity for a whole number", [seeded("1e999")], error="invalid-request-seed")
    yield case("out-of-range", 10, HUNTS, [seeded("1e19")], error="seed-out-of-range")
    yield case("reserved", 10, HUNTS, [seeded("-1.0")], replace(PLAIN, provider="llamacpp"), error="seed-reserved")
    yield case("disabled", 10, HUNTS, [seeded("7.0")], replace(PLAIN, global_seed=None), status=["kept"])
    spellings = {
        "seven": ("7", "7.0", "0.7e1"),
        "zero": ("0", "-0", "-0.0"),
        "large": ("1234567890123456768", "1.234567890123456789e18", "1234567890123456768.0"),
    }
    for name, numbers in spellings.items():
        yield case(f"{name}-is-one-seed", 9, HUNTS, [seeded(number) for number in numbers], sample=[0, 1, 2])


def in_values() -> Iterator[Case]:
    row = next(row for row in json.loads(TABLE.read_bytes())["providers"] if row["id"] == "openai-chat")
    yield applied(row, "point", 8, HUNTS, 5, BODY | {"seed": 7.0})
    yield applied(row, "point-without-seed", 2, HUNTS, None, BODY | {"seed": 7.0})
    yield applied(row, "exponent", 8, HUNTS, 5, BODY | {"seed": 1e21})
    yield applied(row, "fraction", 8, "cutting off the fraction", 5, BODY | {"seed": 7.5})
    yield applied(row, "true", 8, "taking true for 1", 5, BODY | {"seed": True})


def in_keys() -> Iterator[Case]:
    yield key("seed-with-a-point", 1, HUNTS, '{"seed":5.0}', provider="openai-chat", url="/v1/chat/completions")
    yield key("beyond-binary64", 2, "a refusal, or Infinity", '{"a":1e999,"b":-1e999,"c":1e-999}')
    yield key("lone-surrogates", 2, "U+FFFD in their place", r'{"a":"\uD800x\uDFFF"}')


def in_replies() -> Iterator[Case]:
    at = Endpoint("openai-chat", "openai-chat", "/v1/chat/completions")
    finished = {"choices": [{"message": {"content": "Yes"}, "finish_reason": "stop"}]}
    yield at.case("type-ends-in-failure", 7, False, finished | {"type": "chat_response.failed"})
    yield at.case("type-ends-otherwise", 7, True, finished | {"type": "chat_response.done"})


def files() -> Files:
    return {
        "calls/own-seeds": list(in_text()),
        "providers/whole-numbers": list(in_values()),
        "recordings/spellings": [*in_keys(), *in_replies()],
    }
