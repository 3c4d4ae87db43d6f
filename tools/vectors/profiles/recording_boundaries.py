"""The boundaries of the `recordings` profile. Each verdict is written from the rules, and the reference must agree."""

import json
import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace

from boundaries import LOOK_ALIKES, UNTIDY
from cases import Case, Files
from reference_recordings import PROTOCOLS, Json, aws_message
from sample_replies import DONE, lines, sse

from profiles.recording_keys import key
from profiles.recording_replies import Endpoint

CHAT = Endpoint("openai-chat", "openai-chat", "/v1/chat/completions")
OLLAMA = Endpoint("ollama", "ollama", "/api/chat")
GEMINI = Endpoint("gemini", "gemini", "/v1/models/m:generateContent", "/v1/models/m:streamGenerateContent")
BEDROCK = Endpoint("bedrock-converse", "bedrock-converse", "/model/m/converse", "/model/m/converse-stream")

NUMBERS = {
    "around-1e21": ("999999999999999900000.0,999999999999999999999.0,1.2345e21", "another switch to exponents"),
    "around-1e-6": ("0.0000012345,9.999999999999999e-7,-1e-6,1e-5,1e7,1e16", "another switch to exponents"),
    "shortest-digits": ("2e23,1e23,0.30000000000000004,0.10000000149011612,4.35", "digits that are not the fewest"),
    "extremes": ("5e-324,2.2250738585072014e-308,1.7976931348623157e308,1e-400", "a float of 32 bits"),
    "spellings": ("1E2,1e+2,1e-0,100e-2,0e0,-0e0,0.50", "an exponent taken as digits alone"),
    "rounded": ("9007199254740993.0,9007199254740993e0,0.1000000000000000055511151231257827", "exact decimals"),
    "integers": (f"{2**31},{2**63},{-(2**63) - 1},{2**64},{10**21},{10**400}", "an integer in a fixed width"),
}


def spellings() -> Iterator[Case]:
    for name, (numbers, hunts) in NUMBERS.items():
        yield key(f"numbers-{name}", 2, hunts, f'{{"a":[{numbers}]}}')
    texts = [*UNTIDY.values(), *LOOK_ALIKES, "".join(map(chr, range(0xA1))), "a!", "\ue000", "A\n", 'A"', "A#"]
    members = {text: text for text in texts}
    hunts = "keys that are merged or sorted after escaping, or another set of escapes"
    yield key("escaped-texts", 2, hunts, json.dumps(members))
    yield key("bare-texts", 2, hunts, json.dumps(members, ensure_ascii=False))
    bodies = {
        "empty-values": ('{"a":null,"b":{},"c":[],"d":"","e":false,"f":[null,{"g":null}]}', "dropping them"),
        "repeated-key-escaped": (r'{"a":1,"\u0061":2,"\u00E9":3,"\u00e9":4}', "comparing the spellings of keys"),
        "repeated-object": ('{"a":{"b":1},"a":{"c":2},"d":1,"d":null}', "merging the two values"),
        "backslash-last": (r'{"a":"\\","b":"\\u0041\\\""}', "a scanner that misses the end of a string"),
        "deep": ('{"a":' + "[" * 100 + "]" * 100 + "}", "a limit on depth"),
    }
    for name, (body, hunts) in bodies.items():
        yield key(name, 2, hunts, body)


def heads() -> Iterator[Case]:
    for seed in (-1, 2**31, 2**32, 10**15, 2**53 - 1):
        hunts = "a seed in a narrow type, or with an exponent"
        yield key(f"seed-{seed}", 1, hunts, provider="openai-chat", url=CHAT.path, seed=seed)
    urls = {
        "query-encoded": ("/v1/messages?beta=a%20b+c%C3%A9&alt=x=y", "a value that is not decoded, or cut at ="),
        "query-look-alikes": ("/v1/messages?Beta=1&beta2=1&xalt=1&alt", "names compared loosely"),
        "query-blank": ("/v1/messages?beta=%20&alt=0", "a blank value taken as empty"),
        "fragment": ("/v1/messages?alt=sse#beta=1", "counting the fragment"),
        "slash-last": ("/v1/messages/", "dropping the slash from the head too"),
        "path-as-written": ("/A%2Fb//v1/messages", "a path that is decoded, folded or cleaned"),
    }
    for name, (url, hunts) in urls.items():
        yield key(name, 1, hunts, url=url)
    headers = {"AzureML-Model-Deployment": "A, b", "anthropic-beta-2": "x", "AI-Model-ID": "0"}
    yield key("header-values", 1, "a value that is folded or split, or names compared loosely", headers=headers)
    served = {
        "also-served": ("anthropic", "anthropic-bedrock", "/model/us.anthropic.claude/invoke"),
        "longest-ending": ("mistral", "mistral-conversation-turns", "/v1/conversations/c/restart"),
        "encoded-colon": ("vertex", "anthropic-vertex", "/v1/publishers/anthropic/models/m%3ArawPredict"),
    }
    for name, (named, serving, url) in served.items():
        case = key(name, 1, "the named row in place of the one that serves the call", provider=serving, url=url)
        yield replace(case, input=case.input | {"provider": named})


def orders() -> Iterator[Case]:
    pair = '{"y":1,"x":2}'
    bodies = {
        "at-the-top": (f'{{"properties":{pair}}}', "looking only below the top"),
        "one-key-twice": ('{"properties":{"a":1,"a":2}}', "counting a repeated key twice"),
        "other-names": (f'{{"Properties":{pair},"patternProperties":{pair}}}', "names compared loosely"),
        "property-named-so": (
            f'{{"properties":{{"z":1,"properties":{pair}}}}}',
            "the inner order first, or not at all",
        ),
        "in-a-lone-property": (f'{{"properties":{{"a":{{"properties":{pair}}}}}}}', "stopping at an order of one"),
        "equal-orders": (f'{{"a":{{"properties":{pair}}},"b":{{"properties":{pair}}}}}', "orders held in a set"),
        "walk-in-utf-16": (
            f'{{"\uffff":{{"properties":{pair}}},"\U0001f600":{{"properties":{{"b":1,"a":2}}}}}}',
            "walking in the order of code points",
        ),
    }
    for name, (body, hunts) in bodies.items():
        yield key(f"properties-{name}", 3, hunts, body)
    three = '{"properties":{"c":1,"b":2,"a":3}}'
    yield key("ignored-property", 3, "a removal that moves the last key", three, fields=("properties.c",))
    yield key("one-property-left", 3, "counting first", three, fields=("properties.c", "properties.a"))


def holding(field: str) -> object:
    name, _, rest = field.partition(".")
    inner = holding(rest) if rest else "s"
    return [{}, inner] if name == "*" else {name: inner, "kept": 1}


def left_out() -> Iterator[Case]:
    for field in sorted({field for record in PROTOCOLS.values() for field in record["credentials"]}):
        label = field.replace("*.", "").lower()
        yield key(f"credential-{label}", 4, "only some protocols' credentials", json.dumps(holding(field)))
    twelve = json.dumps({"a": list(range(12))})
    fields = {
        "item-10": (twelve, ("a.10", "a.12"), "an index of one digit, or one past the end"),
        "item-0": (twelve, ("a.0", "a.1"), "closing the gap before the next field"),
        "item-wraps": (twelve, (f"a.{2**32}",), "an index in 32 bits"),
        "star-on-object": ('{"a":{"x":{"b":1},"y":{"b":2,"c":3},"z":4}}', ("a.*.b",), "a star for lists only"),
        "star-last": ('{"a":[1,2],"b":{"c":1}}', ("a.*", "b.*"), "removing the parent"),
        "look-alikes": ('{"User":1,"user2":2,"a.b":3,"a":{"user":4}}', ("user", "a.b"), "keys compared loosely"),
        "falsy": ('{"a":0,"b":false,"c":""}', ("a", "b", "c"), "a value that is taken as absent"),
    }
    for name, (body, ignored, hunts) in fields.items():
        yield key(f"field-{name}", 5, hunts, body, fields=ignored)
    texts = {
        "overlapping": ("aaaaa", ("aa",), "matches that overlap"),
        "one-after-the-other": ("abc ored", ("bc", "ab", "ored"), "one pattern for all, or sparing the mark"),
        "exact": ("a.b axb A.B (", ("a.b", "("), "a text used as a pattern, or without case"),
        "escaped": ("\xe9 e\u0301 \n\U0001f600", ("\xe9", "\n\U0001f600"), "searching the JSON text, or normalising"),
    }
    for name, (text, ignored, hunts) in texts.items():
        yield key(f"text-{name}", 5, hunts, json.dumps({"a": text}), texts=ignored)
    yield key("model-as-field", 5, "sparing the model from fields too", '{"model":"m"}', fields=("model",))


def whole(reason: object = "stop", **more: object) -> Json:
    return {"choices": [{"index": 0, "message": {}, "finish_reason": reason}], **more}


def delta(reason: object = None, index: object = 0, text: str = "x") -> Json:
    return {"choices": [{"index": index, "delta": {"content": text}, "finish_reason": reason}]}


def errors() -> Iterator[Case]:
    empty: Json = {"false": False, "zero": 0, "zero-float": 0.0, "list": []}
    full: Json = {"true": True, "blank": " ", "zero-text": "0", "tiny": 1e-50, "wraps": 2**32, "nulls": [None]}
    for name, value in (empty | full | {"null-member": {"a": None}}).items():
        yield CHAT.case(f"error-{name}", 7, name in empty, whole(error=value))
    kinds = {"Error": True, "errors": True, "no_error": True, "response.failed.x": True, "a.response.error": False}
    for kind, is_ok in kinds.items():
        yield CHAT.case(f"type-{kind.lower()}", 7, is_ok, whole(type=kind))
    yield CHAT.case("event-type", 7, False, whole(type="a", event_type="error"))
    yield CHAT.case("error-in-content", 7, True, whole(usage={"error": "x", "type": "error"}, Error="x"))
    reasons: Json = {"upper-case": "STOP", "padded": "stop ", "longer": "stopped", "nul": "stop\0", "list": ["stop"]}
    for name, reason in (reasons | {"blank": " ", "false": False, "zero": 0}).items():
        yield CHAT.stream(f"reason-{name}", 8, False, sse(delta(reason), delta("stop")) + DONE)
    yield CHAT.case("null-message", 8, False, {"choices": [{"message": None, "finish_reason": "stop"}]})
    yield OLLAMA.case("done-as-1", 8, False, {"message": {}, "done": 1})


def framings() -> Iterator[Case]:
    good, document = sse(delta(), delta("stop")) + DONE, json.dumps(whole())
    odd = "\u2028\u2029\x85"
    streams = {
        "carriage-returns": (True, good.replace("\n", "\r")),
        "byte-order-mark": (True, "\ufeff" + good),
        "unicode-line-ends": (True, good.replace('"x"', f'"{odd}"')),
        "other-fields": (True, f"id: 1\nretry: 5\ndatum: x\nData: x\n{good}"),
        "done-as-content": (False, sse(delta(text="data: [DONE]"), delta("stop"))),
        "done-in-lower-case": (False, good.replace("DONE", "done")),
        "name-is-not-kept": (True, f"event: ping\ndata: x\n\n{good}"),
        "name-after-data": (True, f"data: x\nevent: ping\n\n{good}"),
        "name-like-ping": (False, f"event: pings\ndata: x\n\n{good}"),
        "name-like-error": (True, f"event: errors\n{good}"),
        "no-blank-line-between": (False, good.replace("\n\n", "\n", 1)),
        "data-joined-by-line-feed": (False, good.replace('"x"', '"x\ndata: y"', 1)),
        "list-as-event": (False, f"data: []\n\n{good}"),
        "null-as-event": (False, f"data: null\n\n{good}"),
    }
    for name, (is_ok, text) in streams.items():
        yield CHAT.stream(name, 6, is_ok, text)
    documents = {
        "text-after": f"{document}x",
        "trailing-comma": f"{document[:-1]},}}",
        "raw-line-feed": document.replace('"index"', '"in\ndex"'),
        "empty-list": "[]",
        "list-with-number": f"[{document},1]",
    }
    for name, text in documents.items():
        yield CHAT.case(name, 6, False, text)
    for name, flag in {"false": False, "text": "true", "one": 1}.items():
        yield CHAT.case(f"stream-flag-{name}", 6, True, document, stream=flag)
    yield replace(CHAT, path="/stream/v1/chat/completions").case("stream-before-the-ending", 6, True, document)
    piece, last = ({"message": {"content": "x"}, "done": done} for done in (False, True))
    text = f"{lines(piece)} \t\n\n{lines(last)}".replace("\n", "\r\n").replace('"x"', f'"{odd}"').rstrip()
    yield OLLAMA.stream("blank-lines-and-unicode-line-ends", 6, True, text)
    yield OLLAMA.stream("cut-line", 6, False, f"{lines(piece)}{{\n{lines(last)}")

    stop = aws_message("event", "messageStop", {"stopReason": "end_turn"})
    longer = aws_message("event", "contentBlockDelta", {"delta": {"text": "x" * 400}})
    yield BEDROCK.stream("length-past-one-byte", 6, True, longer + stop)
    yield BEDROCK.stream("length-of-0", 6, False, bytes(8) + struct.pack(">I", zlib.crc32(bytes(8))) + bytes(4) + stop)


def counts() -> Iterator[Case]:
    for index in (2**8, 2**16, 2**32):
        yield CHAT.stream(f"index-{index}", 9, False, sse(delta(index=index), delta("stop")) + DONE)
    two: Json = {"choices": [{"delta": {}, "finish_reason": "stop"}, {"delta": {}}]}
    yield CHAT.stream("second-by-position", 9, False, sse(two) + DONE)
    yield CHAT.stream("position-then-index", 9, True, sse(two, delta("stop", 1)) + DONE)
    ended = [{"candidates": [{"index": index, "finishReason": "STOP"}]} for index in range(3)]
    yield GEMINI.stream("two-of-three", 9, False, sse(*ended[:2]), generation_config={"candidate_count": 3})
    yield GEMINI.stream("one-answer-twice", 9, False, sse(ended[0], ended[0]), generationConfig={"candidateCount": 2})
    yield GEMINI.stream("count-wraps", 9, False, sse(ended[0]), generationConfig={"candidateCount": 2**32 + 1})
    blocked = {"promptFeedback": {"blockReason": "SAFETY"}}
    yield GEMINI.case("blocked-with-error", 7, False, blocked | {"error": "x"})
    yield GEMINI.case("null-block-reason", 8, False, {"promptFeedback": {"blockReason": None}})


def files() -> Files:
    groups = (spellings, heads, orders, left_out, errors, framings, counts)
    long_line = CHAT.stream("long-line", 6, True, sse(delta("stop", text="x" * 2**16)) + DONE)
    return {
        "recordings/boundaries": [case for group in groups for case in group()],
        "recordings/very-large": [long_line],
    }
