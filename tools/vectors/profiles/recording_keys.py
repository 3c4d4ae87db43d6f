"""The `recordings` profile: which requests share a recording."""

import json
from collections.abc import Iterator

import reference_recordings as reference
from cases import Case, Files
from reference_schemes import SOURCE

HI = '"messages":[{"role":"user","content":"Hi"}]'


def key(
    name: str,
    rule: int,
    hunts: str,
    body: str = f"{{{HI}}}",
    *,
    provider: str = "anthropic",
    seed: int | None = 7,
    url: str = "/v1/messages",
    headers: dict[str, str] | None = None,
    fields: tuple[str, ...] = (),
    texts: tuple[str, ...] = (),
) -> Case:
    is_sent = provider == "openai-chat" and seed is not None and "seed" not in json.loads(body)
    sent = f'{body[:-1]},"seed":{seed}}}' if is_sent else body
    message = reference.key_message(provider, seed, url, headers or {}, sent, list(fields), list(texts))
    given: dict[str, object] = {
        "provider": provider,
        "seed": None if seed is None else str(seed),
        "url": url,
        "headers": headers or {},
        "body": body,
        "ignore_fields": list(fields),
        "ignore_texts": list(texts),
    }
    expected: dict[str, object] = {"value": reference.key_of(message)}
    return Case(name, f"recordings-{rule}", hunts, SOURCE, "key", given, expected, explain={"hashed": message})


def heads() -> Iterator[Case]:
    chat = "/v1/chat/completions"
    yield key("first", 1, "another layout of the hashed text")
    yield key("seed-0", 1, "taking 0 as no seed", seed=0)
    yield key("no-seed", 1, "leaving out a null seed", seed=None)
    yield key("seed-sent", 1, "hashing the body before it is seeded", provider="openai-chat", url=chat)
    yield key("seed-kept", 1, "putting the kept seed in the head", '{"seed":5}', provider="openai-chat", url=chat)
    yield key("host", 1, "counting the server's address", url="http://localhost:8080/v1/messages")
    yield key("prefix", 1, "counting only the path's ending", url="/proxy/v1/messages")
    yield key("query", 1, "counting a key in the query", url="/v1/messages?key=s&beta=true&api-version=2&alt=sse")
    yield key("empty-query", 1, "counting an empty value", url="/v1/messages?beta=", headers={"openai-beta": ""})
    headers = {"Anthropic-Beta": "a", "openai-beta": "b", "x-api-key": "s", "user-agent": "u"}
    yield key("headers", 1, "counting other headers, or letter case", headers=headers)
    gateway = {"ai-language-model-id": "a/b", "ai-language-model-streaming": "true", "ai-model-id": "c/d"}
    yield key("model-in-header", 1, "one recording for all of a gateway's models", headers=gateway)


def spellings() -> Iterator[Case]:
    bodies = {
        "spaces-and-order": (' { "b" : 1 ,\n"a":[ 2, {"d":3,"c":4} ] } ', "counting spaces or the order of keys"),
        "list-order": ('{"a":[2,1]}', "sorting a list"),
        "escapes": (r'{"a":"\u00e9\/\u0041\n\u001f\u007f\u2028"}', "keeping an escape, or adding one"),
        "astral-keys": ('{"\uffff":1,"\U0001f600":2,"Z":3,"a":4}', "sorting by code point, not by UTF-16 unit"),
        "numeric-keys": ('{"10":1,"9":2,"__proto__":3}', "sorting keys as numbers, or losing one"),
        "repeated-key": ('{"a":1,"a":2}', "keeping the first of two"),
        "whole-floats": ('{"a":1.0,"b":1e2,"c":-0.0,"d":10.50}', "keeping a float's spelling"),
        "small-floats": ('{"a":0.000001,"b":1e-7,"c":1.5e-7}', "another language's exponents"),
        "large-floats": ('{"a":1e20,"b":1e21,"c":1.5e300}', "another language's exponents"),
        "long-integers": ('{"a":9007199254740993,"b":-123456789012345678901234,"c":-0}', "rounding an integer"),
    }
    for name, (body, hunts) in bodies.items():
        yield key(name, 2, hunts, body)


def orders() -> Iterator[Case]:
    def schema(members: str) -> str:
        return f'{{"schema":{{"type":"object","properties":{{{members}}}}}}}'

    yield key("answer-first", 3, "no order where it is the sorted one", schema('"answer":{},"reasoning":{}'))
    yield key("reasoning-first", 3, "one recording for both orders", schema('"reasoning":{},"answer":{}'))
    yield key("one-property", 3, "an order of one", schema('"answer":{}'))
    yield key("numeric-properties", 3, "an object that sorts such keys", schema('"2":{},"1":{}'))
    yield key("repeated-property", 3, "moving a repeated key", schema('"b":1,"a":2,"b":3'))
    nested = '"b":{"properties":{"y":1,"x":2}},"a":{"properties":{"q":1,"p":2}}'
    yield key("nested", 3, "listing the orders as the text has them", schema(nested))
    tools = ",".join(f'{{"properties":{{"b{index}":1,"a":2}}}}' for index in range(11))
    yield key("in-a-list", 3, "visiting item 10 before item 2", f'{{"tools":[{tools}]}}')
    yield key("list-of-properties", 3, "taking a list for properties", '{"properties":["b","a"]}')


def left_out() -> Iterator[Case]:
    credentials = {
        "mcp-token": '{"mcp_servers":[{"name":"a","authorization_token":"s"},{"name":"b"}]}',
        "tool-headers": '{"tools":[{"type":"mcp","headers":{"X-Key":"s"},"authorization":"t"}]}',
        "connector-token": '{"connectors":[{"id":"a","user_access_token":"s"}]}',
        "search-key": '{"data_sources":[{"parameters":{"authentication":{"type":"api_key","key":"s"}}}]}',
        "own-keys": '{"providerOptions":{"gateway":{"byok":{"a":[{"apiKey":"s"}]},"only":["a"]}}}',
    }
    for name, body in credentials.items():
        yield key(name, 4, "a credential in the key", body)
    lookalike = '{"authorization_token":1,"tools":[{"input_schema":{"properties":{"authorization":{}}}}]}'
    yield key("lookalike", 4, "removing by name, wherever it stands", lookalike)
    yield key("field", 5, "counting an ignored field", f'{{{HI},"user":"u"}}', fields=("user", "absent.too"))
    yield key("nested-field", 5, "removing the emptied parent", '{"metadata":{"run":1}}', fields=("metadata.run",))
    yield key("every-item", 5, "a star that reaches one item", '{"a":[{"b":1},{"b":2,"c":3}]}', fields=("a.*.b",))
    yield key("item", 5, "closing the gap in a list", '{"a":[1,2,3]}', fields=("a.1",))
    dated = '{"2026":"2026 and 2026","a":[{"b":"in 2026."}],"c":2026}'
    yield key("text", 5, "masking once, or in keys and numbers", dated, texts=("2026",))
    snapshot = '{"model":"m-2026","a":{"model":"2026"}}'
    yield key("dated-model", 5, "masking the model's name", snapshot, texts=("2026",))
    unordered = '{"a":{"properties":{"y":1,"x":2}}}'
    yield key("ignored-order", 5, "counting the order of what is ignored", unordered, fields=("a",))


def files() -> Files:
    return {"recordings/keys": [*heads(), *spellings(), *orders(), *left_out()]}
