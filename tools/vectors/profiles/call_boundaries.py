"""The boundaries of the `calls` profile."""

import json
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

from boundaries import BLANKS, LOOK_ALIKES, UNTIDY
from cases import Case, Files
from reference_calls import Call
from reference_recordings import Json
from reference_requests import MAX_SAFE
from reference_select import content_id
from sample_replies import DONE, deltas, sse, stop
from sample_replies import chat as chat_reply

from profiles.call_replies import digest
from profiles.call_seeds import BY_CONTENT, PLAIN, ROOT, case, chat, post, said

RESPONSES = replace(PLAIN, provider="xai-responses")

BAD_TEXTS = {
    "cut-escape": "a%2",
    "not-hex": "%zz",
    "signed-escape": "%+1",
    "unicode-escape": "%u0041",
    "overlong": "%C0%80",
    "past-last-character": "%F4%90%80%80",
    "cut-character": "%F0%9F%98",
    "tab": "a\tb",
    "delete": "a\x7f",
    "empty": "",
}
BAD_REPETITIONS = {
    "empty": "",
    "two-zeros": "00",
    "minus-zero": "-0",
    "encoded": "%31",
    "exponent": "1e3",
    "two-values": "1, 1",
    "past-int64": str(2**63),
    "wraps-to-1": str(2**64 + 1),
}


def headers() -> Iterator[Case]:
    texts = [text for text in UNTIDY.values() if text]
    encoded = [chat(Seedpath_Task=quote(text), Seedpath_Name=quote(text)) for text in texts]
    yield case("untidy-headers", 2, "a value that is tidied after decoding", encoded, task_id=texts, path=texts)
    bare = "".join(map(chr, range(0x21, 0x7F))).replace("%", " ")
    calls = [chat(Seedpath_Task=bare), chat(Seedpath_Task="%c3%a9")]
    yield case("printable-and-lower-hex", 2, "a narrower set of characters", calls, task_id=[bare, "\xe9"])
    indices = [2**31, 2**32, 10**15]
    calls = [chat(Seedpath_Repetition=str(index)) for index in indices]
    yield case("wide-repetitions", 2, "a narrow type, or an exponent in the line", calls, rep_index=indices)
    yield case("look-alike-headers", 2, "a prefix compared loosely", [chat(Seedpath="1", Seedpaths_Task="u")])
    wrong = {f"name-{name}": chat(Seedpath_Name=value) for name, value in BAD_TEXTS.items()}
    wrong |= {f"repetition-{name}": chat(Seedpath_Repetition=value) for name, value in BAD_REPETITIONS.items()}
    for name, call in (wrong | {"prefix-alone": chat(Seedpath_="1")}).items():
        yield case(name, 2, "the language's own lenient decoder", [call], error="invalid-header")
    disabled = replace(ROOT, global_seed=None)
    yield case("checked-when-disabled", 2, "no checks", [chat(Seedpath_Task="%")], disabled, error="invalid-header")


def carriers() -> Iterator[Case]:
    yield case("empty-task", 3, "the empty task taken as none", [chat()], replace(PLAIN, task=""), task_id=[""])
    for name in ("space", "nul", "slashes", "decomposed"):
        text = UNTIDY[name]
        settings, calls = replace(PLAIN, task=text, prefix=text, name=text), [chat(), chat(Seedpath_Task="u")]
        yield case(f"carrier-{name}", 1, "text that is tidied", calls, settings, path=[f"{text}/{text}"] * 2)
    for seed in (2**31, MAX_SAFE, 2**53, -MAX_SAFE, -(2**53), 2**64 + 42):
        hunts = "a global seed that is cut, or of the wrong JSON type"
        yield case(f"global-seed-{seed}", 11, hunts, [chat()], replace(PLAIN, global_seed=str(seed)))
    yield case("repetition-past-32-bits", 3, "a narrow type", [chat()], replace(PLAIN, repetition=str(2**32)))
    replies = [replace(chat(), reply=json.dumps(chat_reply({}) | {"model": model})) for model in ("", 7, " ")]
    yield case("model-of-the-reply", 11, "an empty or a blank name", replies, model=["m", "m", " "])


def turns() -> Iterator[Case]:
    items: dict[str, tuple[Json, int]] = {
        "upper-case": (said("ASSISTANT"), 1),
        "long-s": (said("a\u017fsistant"), 0),
        "dotless-i": (said("ass\u0131stant"), 0),
        "dotted-i": (said("ASS\u0130STANT"), 0),
        "padded": (said("assistant "), 0),
        "line-end": (said("assistant\n"), 0),
        "longer": (said("assistants"), 0),
        "role-before-type": (said("user", type="assistant"), 0),
        "empty-role": (said("", type="assistant"), 0),
        "role-not-text": ({"role": 7, "type": "assistant"}, 1),
        "member": ({"Assistant": False}, 1),
        "null-member": ({"assistant": None}, 0),
        "member-beside-role": (said("user", assistant=1), 0),
        "also-a-result": ({"assistant": 1, "tool": 1}, 0),
    }
    for name, (item, turn) in items.items():
        yield case(f"label-{name}", 4, "labels found or compared otherwise", [chat(item)], turn=[turn])
    kinds = {"_call": 1, "a\nb_CALL": 1, "a_calls": 0, "call": 0, "a_call\n": 0}
    calls = [post({"input": [{"type": kind}]}, "openai-responses") for kind in kinds]
    yield case("label-star", 4, "a star that is read as a pattern", calls, RESPONSES, turn=list(kinds.values()))
    parted = post({"input": [said("assistant"), "x", said("assistant"), said("assistant")]}, "openai-responses")
    yield case("parted-by-text", 4, "looking only at objects", [parted], RESPONSES, turn=[2])
    others = [post({"messages": [said("assistant"), 0]}), post({"messages": said("assistant")})]
    yield case("lists-and-lone-items", 4, "spreading a list with a number", others, turn=[0, 1])
    yield case("turn-256", 4, "a count in one byte", [chat(*[said("assistant")] * 256)], turn=[256])


def contents() -> Iterator[Case]:
    values: dict[str, tuple[object, list[str]]] = {
        "blanks": (list(BLANKS.values()), list(BLANKS.values())),
        "members-in-order": (
            {"images": "e", "message": "d", "parts": "c", "content": "b", "text": "a"},
            list("abcde"),
        ),
        "null-text": ({"text": None, "a": 1}, ['{"a":1,"text":null}']),
        "empty-text": ({"text": "", "a": 1}, [""]),
        "falsy": ([False, {}, [], "a"], ["false", "{}", "a"]),
        "number-among-texts": (["a", 0], ['["a",0]']),
        "long-number": (2**53 + 1, [str(2**53 + 1)]),
        "surrogates": ("\udc00\ud800\U0001f600\udfff", ["\ufffd\ufffd\U0001f600\ufffd"]),
    }
    for name, (value, texts) in values.items():
        hunts = "a value that is dropped, spread or spelled otherwise"
        yield case(f"content-{name}", 5, hunts, [chat(said("user", value))], BY_CONTENT, task_id=[content_id(texts)])


def with_ids(*ids: object) -> Call:
    return chat(said("assistant", None, tool_calls=[{"id": each, "function": {}} for each in ids]))


def samples() -> Iterator[Case]:
    ok = chat()
    statuses = [replace(ok, status=status) for status in (201, 299, 300, 400, 599, 200)]
    yield case("statuses", 9, "another range of good statuses", statuses, sample=[0, 1, 2, 2, 2, 2])
    yield case("eleven-samples", 9, "indices ordered as text", [ok] * 12, sample=list(range(12)))
    places = [("a", "10", "b"), ("a1", "0", "b"), ("a", "1", "0b"), ("a:1", "1", "b"), ("a", "1", "1:b")]
    places += [("a", str(2**32 + 10), "b"), ("A", "10", "b"), ("a", "10", "B")]
    calls = [chat(Seedpath_Task=task, Seedpath_Repetition=index, Seedpath_Name=name) for task, index, name in places]
    yield case("joined-identities", 9, "the parts joined into one text, or cut", calls, sample=[0] * len(places))

    ids: dict[str, list[object]] = {
        "look-alike": [*LOOK_ALIKES, "a"],
        "already-numbered": ["#1", "#0", "#1"],
        "not-text": [7, None, "7", ["a"]],
    }
    for name, each in ids.items():
        yield case(f"ids-{name}", 8, "ids compared loosely, numbered twice or sorted as text", [with_ids(*each)])
    lone = [post({"input": [item]}, "openai-responses") for item in ({"id": "a"}, {"id": "a", "type": "t", "b": 0})]
    yield case("ids-alone", 8, "counting an object's members", lone, RESPONSES)

    kept = [0, 2**32, MAX_SAFE, 2**63 - 1, 2**63 - 2, -(2**63)]
    calls = [post({"seed": seed}) for seed in kept]
    yield case("own-seeds", 10, "a seed that is cut, rounded or taken as none", calls, sample=[0] * len(kept))
    unsigned = replace(PLAIN, provider="tgi")
    calls = [post({"seed": seed}) for seed in (2**63, 2**64 - 1)]
    yield case("own-seeds-unsigned", 10, "a signed type", calls, unsigned, status=["kept"] * 2)
    for seed, settings in [(2**63, PLAIN), (-(2**63) - 1, PLAIN), (2**64 + 5, PLAIN), (2**64, unsigned)]:
        hunts = "a seed that wraps, or is rounded onto the bound"
        yield case(f"own-seed-{seed}", 10, hunts, [post({"seed": seed})], settings, error="seed-out-of-range")


def digests() -> Iterator[Case]:
    messages: dict[str, Json] = {
        "blank": {"content": " ", "refusal": "\0"},
        "untidy": {"content": list(UNTIDY.values())},
        "keys-in-utf-16": {"\uffff": "a", "\U0001f600": "b", "": "c", "ID": "d", "Type": "e"},
        "numbers": {"a": [0, -0.0, 1e21, 1e20, 2e23, 1e-6, 2**53 + 1, 2**64, 0.10000000149011612]},
        "indices": {"a": [{"index": index, "b": "x"} for index in (0, 1.5, -1, 2**32, "2", True, None, 1.0, 1)]},
        "nested-lists": {"a": [["x", [1]], {"b": ["y"]}, "z"]},
        "verbatim": {"input": {}, "args": [], "arguments": 1, "parameters": {"id": None, "\uffff": 1, "\U0001f600": 2}},
    }
    for name, message in messages.items():
        hunts = "a value that is dropped, or spelled or named otherwise"
        yield digest("openai-chat", name, hunts, chat_reply(message))
    far = deltas({"content": "a"}) + deltas({"content": "b"}, index=2**32) + stop() + stop(2**32) + DONE
    yield digest("openai-chat", "index-past-32-bits", "an index in a narrow type", far, True)
    unnumbered = sse({"choices": [{"delta": {"content": text}, "finish_reason": "stop"} for text in "ab"]}) + DONE
    yield digest("openai-chat", "no-index", "naming a channel by position", unnumbered, True)


def files() -> Files:
    groups = (headers, carriers, turns, contents, samples, digests)
    return {"calls/boundaries": [case for group in groups for case in group()]}
