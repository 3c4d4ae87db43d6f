"""The `calls` profile: which seed each call of a run gets, and the line that it leaves."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace

from cases import Case, Files
from reference_calls import Call, Carrier, Settings
from reference_recordings import Json
from reference_requests import Refusal
from reference_schemes import SOURCE
from reference_select import content_id
from sample_replies import ENDPOINTS, deltas

PLAIN = Settings()
ROOT = Settings(task=None, repetition=None)
BY_CONTENT = replace(ROOT, by_content=True)


def said(role: str, content: object = "x", **more: object) -> Json:
    return {"role": role, "content": content, **more}


def post(body: Json | str, protocol: str = "openai-chat", **headers: str) -> Call:
    """A call that succeeds. A header's underscores stand for dashes."""
    at = ENDPOINTS[protocol]
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    text = body if isinstance(body, str) else json.dumps(body)
    return Call(at.path, named, text, [], 200, json.dumps(at.whole("Yes", "1")))


def chat(*messages: Json, **headers: str) -> Call:
    return post({"model": "m", "messages": list(messages or [said("user")])}, "openai-chat", **headers)


def case(name: str, rule: int, hunts: str, calls: list[Call], settings: Settings = PLAIN, **wanted: object) -> Case:
    """`wanted` is what the author of the case expects of one member of each line. The reference must agree."""
    carrier = Carrier(settings)
    expected: Json = {"value": {"lines": carrier.lines, "arrived": carrier.arrived}}
    try:
        for call in calls:
            carrier.make(call)
    except Refusal as refusal:
        expected = {"error": refusal.args[0]}
    found = {key: expected.get(key) or [line.get(key) for line in carrier.lines] for key in wanted}
    if found != wanted or ("error" in expected) != ("error" in wanted):
        raise AssertionError(f"The reference disagrees about {name}: {found}")
    given = asdict(settings) | {"calls": [asdict(call) for call in calls]}
    return Case(name, f"calls-{rule}", hunts, SOURCE, "run", given, expected)


def seeds() -> Iterator[Case]:
    wide = replace(PLAIN, scheme="wide")
    yield case("first", 1, "a path with /turn/0", [chat()], seed=[1353160734])
    yield case("wide-in-range", 1, "fitting to 31 bits", [chat()], wide)
    yield case("wide-fitted", 11, "logging the fitted seed as derived", [chat()], replace(wide, provider="llamacpp"))
    yield case("reserved", 11, "a range without its holes", [chat()], replace(wide, provider="xai"))
    yield case("long-global-seed", 11, "rounding it", [chat()], replace(PLAIN, global_seed="9007199254740993"))
    yield case("global-seed-0", 1, "taking 0 as disabled", [chat()], replace(PLAIN, global_seed="0"), status=["sent"])
    constant = replace(PLAIN, constant=True)
    both = [chat(), chat(Seedpath_Repetition="1")]
    yield case("constant", 9, "a second sample for another repetition", both, constant, seed=[821848963] * 2)
    yield case("constant-alone", 3, "asking for a repetition", [chat()], replace(constant, repetition=None))
    prefixed = [chat(), chat(Seedpath_Task="u"), chat(Seedpath_Name="b"), chat(Seedpath_Repetition="1")]
    paths = ["team/agent", "team/agent", "team/b", "team/agent"]
    yield case("prefix", 1, "losing the prefix with the task", prefixed, replace(PLAIN, prefix="team"), path=paths)
    yield case("omitted", 11, "logging a seed as sent", [chat()], replace(PLAIN, provider="deepseek"), sent_seed=[None])
    yield case("disabled", 3, "asking for a task", [chat()], replace(ROOT, global_seed=None), status=["unseeded"])


def headers() -> Iterator[Case]:
    named = chat(Seedpath_Task="caf%C3%A9%2F1", SEEDPATH_REPETITION="2", seedpath_name="a+b%20c", X_Seedpath="1")
    yield case("headers", 2, "sending them on, or reading + as a space", [named, chat()], path=["a+b c", "agent"])
    yield case("decoded-once", 2, "decoding twice", [chat(Seedpath_Task="%2541 b")], task_id=["%41 b"])
    yield case("highest-repetition", 2, "32 bits", [chat(Seedpath_Repetition="9007199254740991")])
    later = replace(PLAIN, repetition="3")
    yield case("task-header", 3, "losing the repetition", [chat(Seedpath_Task="u")], later, rep_index=[3])
    yield case("root", 3, "asking for a repetition", [chat(Seedpath_Task="u")], ROOT, rep_index=[0])
    yield case("repetition-0", 3, "taking 0 as absent", [chat(Seedpath_Repetition="0")], later, rep_index=[0])
    yield case("header-before-content", 3, "another order", [chat(Seedpath_Task="u")], BY_CONTENT, task_id=["u"])
    own = replace(later, by_content=True)
    yield case(
        "content-before-generator", 3, "another order", [chat()], own, task_id=[content_id(["x"])], rep_index=[3]
    )
    yield case("no-task", 3, "making one up", [chat(Seedpath_Repetition="1")], ROOT, error="missing-task")
    yield case("no-repetition", 3, "taking 0", [chat()], replace(PLAIN, repetition=None), error="missing-repetition")
    wrong = {
        "empty-task": chat(Seedpath_Task=""),
        "bare-percent": chat(Seedpath_Task="100%"),
        "not-utf8": chat(Seedpath_Name="%E9"),
        "encoded-surrogate": chat(Seedpath_Task="%ED%A0%80"),
        "not-encoded": chat(Seedpath_Task="caf\u00e9"),
        "misspelled": chat(Seedpath_Repetitions="1"),
    }
    for value in ("01", "-1", "+1", "1.0", "1_0", "9007199254740992"):
        wrong[f"repetition-{len(wrong)}"] = chat(Seedpath_Repetition=value)
    for name, call in wrong.items():
        yield case(name, 2, "guessing what a header means", [call], error="invalid-header")


def conversations() -> dict[str, tuple[Json, str, list[list[Json]]]]:
    """For each protocol: a request with the texts S and U, the member that grows, and two steps of a tool loop."""

    def twice(*items: Json) -> list[list[Json]]:
        return [json.loads(json.dumps(items).replace("ID", f"id{step}")) for step in (1, 2)]

    messages: Json = {"messages": [said("system", "S"), said("user", [{"type": "text", "text": "U"}])]}
    tool_loop = twice(
        said("assistant", None, tool_calls=[{"id": "ID", "function": {}}]), said("tool", tool_call_id="ID")
    )
    calls: list[Json] = [{"type": "function_call", "call_id": f"ID{index}", "name": "f"} for index in (1, 2)]
    return {
        "openai-chat": (messages, "messages", tool_loop),
        "ollama": (messages, "messages", tool_loop),
        "cohere": (messages, "messages", tool_loop),
        "openai-responses": (
            {"instructions": "S", "input": [said("user", [{"type": "input_text", "text": "U"}], type="message")]},
            "input",
            twice(
                {"type": "reasoning", "id": "IDr", "encrypted_content": "IDe"},
                said("assistant", type="message"),
                *calls,
                {"type": "function_call_output", "call_id": "ID1", "output": "x"},
            ),
        ),
        "anthropic": (
            {"messages": [said("user", "U")], "system": [{"type": "text", "text": "S", "cache_control": {}}]},
            "messages",
            twice(
                said("assistant", [{"type": "tool_use", "id": "ID", "name": "f"}]),
                said("user", [{"type": "tool_result", "tool_use_id": "ID", "content": "x"}]),
            ),
        ),
        "gemini": (
            {"contents": [{"parts": [{"text": "U"}]}], "systemInstruction": {"parts": [{"text": "S"}]}},
            "contents",
            twice(
                {"role": "model", "parts": [{"text": "x"}]},
                {"role": "model", "parts": [{"functionCall": {"id": "ID", "name": "f"}, "thoughtSignature": "IDs"}]},
                {"role": "user", "parts": [{"functionResponse": {"id": "ID", "response": {}}}]},
            ),
        ),
        "gemini-interactions": (
            {"system_instruction": "S", "input": [{"type": "user_input", "content": [{"type": "text", "text": "U"}]}]},
            "input",
            twice(
                {"type": "google_search_call", "id": "IDg", "arguments": {}},
                {"type": "google_search_result", "call_id": "IDg", "result": []},
                *calls,
                {"type": "function_result", "call_id": "ID1", "result": "x"},
            ),
        ),
        "mistral-conversations": (
            {"instructions": "S", "inputs": [said("user", "U", type="message.input")]},
            "inputs",
            twice(
                {"type": "message.output", "content": "x"},
                {"type": "function.call", "tool_call_id": "ID", "name": "f"},
                {"type": "function.result", "tool_call_id": "ID", "result": "x"},
            ),
        ),
        "bedrock-converse": (
            {"system": [{"text": "S"}, {"cachePoint": {}}], "messages": [said("user", [{"text": "U"}])]},
            "messages",
            twice(
                said("assistant", [{"toolUse": {"toolUseId": "ID", "name": "f"}}]),
                said("user", [{"toolResult": {"toolUseId": "ID", "content": [{"text": "x"}]}}]),
            ),
        ),
        "ai-sdk-gateway": (
            {"prompt": messages["messages"]},
            "prompt",
            twice(
                said("assistant", [{"type": "tool-call", "toolCallId": "ID", "toolName": "f"}]),
                said("tool", [{"type": "tool-result", "toolCallId": "ID", "output": "x"}]),
            ),
        ),
        "cohere-v1": (
            {"preamble": "S", "message": "U", "chat_history": []},
            "chat_history",
            twice({"role": "CHATBOT", "message": "x"}, {"role": "TOOL", "tool_results": []}),
        ),
    }


def agents() -> Iterator[Case]:
    task = content_id(["S", "U"])
    for protocol, (start, member, steps) in conversations().items():
        first = start[member]
        assert isinstance(first, list)
        bodies = [start | {member: first + [x for step in steps[:count] for x in step]} for count in range(3)]
        calls = [post(body, protocol) for body in bodies]
        calls.append(replace(calls[-1], body=calls[-1].body.replace('"id1', '"b').replace('"id2', '"a')))
        settings = replace(BY_CONTENT, provider=ENDPOINTS[protocol].provider)
        hunts = "miscounting replies, or counting a tool's result or id"
        wanted = {"turn": [0, 1, 2, 2], "sample": [0, 0, 0, 1], "task_id": [task] * 4}
        yield case(f"{protocol}-agent", 4, hunts, calls, settings, **wanted)
    for protocol, member in {"openai-completions": "prompt", "sglang": "text", "tgi": "inputs"}.items():
        settings = replace(BY_CONTENT, provider=ENDPOINTS[protocol].provider)
        call = post({member: "U"}, protocol)
        yield case(f"{protocol}-prompt", 5, "missing the prompt", [call], settings, task_id=[content_id(["U"])])
    yield case("replies-in-a-row", 4, "one reply for two", [chat(said("assistant"), said("assistant"))], turn=[2])
    yield case("users-in-a-row", 4, "counting the user's messages", [chat(said("user"), said("user"))], turn=[0])


def contents() -> Iterator[Case]:
    def id_is(name: str, hunts: str, call: Call, *texts: str, rule: int = 5, settings: Settings = BY_CONTENT) -> Case:
        return case(name, rule, hunts, [call], settings, task_id=[content_id(list(texts))])

    later = chat(said("developer", "a"), said("user", "b"), said("assistant"), said("user", "c"))
    yield id_is("later-message", "reading only the first messages", later, "a", "b", "c")
    image = {"type": "image_url", "image_url": {"url": "2026", "n": 1.0}}
    picture = chat(said("user", [{"type": "text", "text": "a"}, image, None]))
    spelled = '{"image_url":{"n":1,"url":"2026"},"type":"image_url"}'
    yield id_is("image", "one id for all images", picture, "a", spelled)
    yield id_is("no-content", "refusing the call", chat(said("tool")), "")
    yield id_is(
        "empty-and-spaces", "trimming or dropping a text", chat(said("system", ""), said("user", " a")), "", " a"
    )
    yield id_is("lone-surrogate", "refusing a text that was cut", chat(said("user", "a\ud83d")), "a\ufffd")
    ollama = post({"messages": [{"images": ["i"], **said("user")}]}, "ollama")
    yield id_is("images-member", "skipping them", ollama, "x", "i", settings=replace(BY_CONTENT, provider="ollama"))
    completions = replace(BY_CONTENT, provider="openai-completions")
    prompts: dict[str, tuple[object, list[str]]] = {
        "tokens": ([1, 2], ["[1,2]"]),
        "token-batch": ([[1], [2]], ["[1]", "[2]"]),
        "batch": (["a", "b"], ["a", "b"]),
    }
    for name, (prompt, texts) in prompts.items():
        call = post({"prompt": prompt}, "openai-completions")
        yield id_is(name, "one id for every such prompt", call, *texts, settings=completions)

    dated = replace(BY_CONTENT, ignore_texts=["2026", "assistant"])
    yield id_is(
        "ignored-in-image",
        "masking only texts",
        picture,
        "a",
        spelled.replace("2026", "[ignored]"),
        rule=6,
        settings=dated,
    )
    on = chat(said("user", "On 2026"), said("assistant"))
    yield id_is("ignored-text", "counting it, or masking a role", on, "On [ignored]", rule=6, settings=dated)
    without = replace(BY_CONTENT, ignore_fields=["messages.0", "messages.2", "user"])
    yield id_is("ignored-message", "counting it, or losing its turn", later, "b", "c", rule=6, settings=without)
    users = [post({"user": user}) for user in "ab"]
    yield case("ignored-field", 6, "two requests for one", users, without, sample=[0, 1])
    keyed = [post({"tools": [{"type": "mcp", "authorization": key}]}) for key in "ab"]
    yield case("credential", 6, "a credential in the digest", keyed, sample=[0, 1])


def samples() -> Iterator[Case]:
    ok = chat()
    failures = {
        "status": replace(ok, status=429),
        "network": replace(ok, status=None),
        "failed-reply": replace(ok, reply='{"error":{"message":"no"}}'),
    }
    yield case("asked-again", 9, "one seed for three", [ok, ok, ok], sample=[0, 1, 2])
    for name, failure in failures.items():
        yield case(f"retry-after-{name}", 9, "a new seed for a retry", [ok, failure, ok, ok], sample=[0, 1, 1, 2])
    cut = replace(post({"stream": True}), reply=deltas({"content": "a"}))
    yield case("retry-after-cut-stream", 9, "going by the status alone", [cut, cut], sample=[0, 0])
    lost = failures["status"]
    yield case("in-flight", 9, "taking an index only at the end", [replace(ok, during=[ok])], sample=[1, 0])
    yield case("gap", 9, "counting down at a failure", [replace(lost, during=[ok]), ok, ok], sample=[1, 0, 0, 2])
    nested = replace(lost, during=[replace(ok, during=[replace(lost, during=[ok])])])
    yield case("lowest-gap", 9, "taking the oldest gap", [nested, ok, ok, ok], sample=[3, 2, 1, 0, 0, 2, 4])
    refilled = replace(ok, during=[replace(lost, during=[replace(lost, during=[ok])]), ok])
    yield case("gap-in-flight", 9, "forgetting a gap", [refilled, ok], sample=[3, 2, 1, 1, 0, 2])
    apart = [
        ok,
        chat(Seedpath_Task="u"),
        chat(Seedpath_Repetition="1"),
        chat(Seedpath_Name="b"),
        chat(said("user", "y")),
    ]
    yield case("not-identical", 9, "one counter for all", apart, sample=[0] * 5)
    yield case("same-by-header", 9, "a counter for each source", [ok, chat(Seedpath_Task="t")], sample=[0, 1])

    spellings = [post('{"a":1.0,"b":"\\u0041"}'), post(' {"b":"A", "a":1}', X_Request_Id="1")]
    yield case("spelling", 7, "hashing the text as it is", spellings, sample=[0, 1])
    schemas = [post({"schema": {"properties": dict.fromkeys(names, 1)}}) for names in ("ab", "ba")]
    yield case("order-of-properties", 7, "one request for two", schemas, sample=[0, 0])
    targets = [
        ok,
        replace(ok, path=f"/b{ok.path}"),
        replace(ok, path=f"{ok.path}?api-version=1"),
        chat(OpenAI_Beta="1"),
    ]
    yield case("target", 7, "hashing only the body", targets, sample=[0] * 4)

    def results(*ids: str) -> Call:
        asked = said("assistant", None, tool_calls=[{"id": name, "function": {}} for name in "ab"])
        return chat(asked, *(said("tool", str(at), tool_call_id=name) for at, name in enumerate(ids)))

    yield case("results-swapped", 8, "dropping ids", [results("a", "b"), results("b", "a")], sample=[0, 0])
    references = [post({"input": [{"type": "item_reference", "id": name}]}, "openai-responses") for name in "ab"]
    responses = replace(PLAIN, provider="xai-responses")
    yield case("references", 8, "numbering a reference", references, responses, sample=[0, 0])

    own = [post({"seed": seed}) for seed in (1234, 1234, 5)]
    replacing = replace(PLAIN, replace=True)
    yield case("own-seed-kept", 10, "replacing it", own, sample=[0, 1, 0], sent_seed=[1234, 1234, 5])
    yield case("own-seed-replaced", 10, "counting what is replaced", own, replacing, sample=[0, 1, 2])
    odd = [post({"seed": seed}) for seed in (None, "7", {"a": 1}, 2**70)]
    yield case("anything-replaced", 10, "checking what is replaced", odd, replacing, status=["sent"] * 4)
    long = [post({"seed": 2**53 + step}) for step in (0, 1)]
    yield case("long-own-seed", 10, "rounding it", long, sent_seed=[str(2**53), str(2**53 + 1)], sample=[0, 0])
    ollama = replace(replacing, provider="ollama")
    random = post({"options": {"seed": -1, "top_k": 1}}, "ollama")
    yield case("nested-replaced", 10, "replacing the parent", [random], ollama, status=["sent"])
    yield case("random-kept", 10, "sending it", [random], replace(ollama, replace=False), error="seed-reserved")
    yield case(
        "disabled-replaces-nothing", 10, "removing it", own[:1], replace(replacing, global_seed=None), status=["kept"]
    )

    for name, settings in {
        "key": PLAIN,
        "key-without-seed": replace(PLAIN, global_seed=None),
        "key-of-fitted-seed": replace(PLAIN, scheme="wide", provider="deepseek"),
    }.items():
        given = asdict(settings) | {"calls": [asdict(results("b", "a"))]}
        value: Json = {"value": Carrier(settings).recording_key(results("b", "a"))}
        yield Case(name, "calls-8", "a key with the server's ids", SOURCE, "recording_key", given, value)


def files() -> Files:
    return {"calls/seeds": [*seeds(), *headers(), *agents(), *contents(), *samples()]}
