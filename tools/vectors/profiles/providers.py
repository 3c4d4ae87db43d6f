"""The `providers` profile: the same questions for every row of the table, and a few for single rows."""

import json
from collections.abc import Iterator
from pathlib import Path

import reference_requests as reference
from cases import Case, Files, float_bits
from reference_requests import MAX_SAFE, Json
from reference_schemes import SOURCE

TABLE = Path(__file__).resolve().parents[3] / "spec" / "providers.json"
BODY: Json = {"model": "m", "messages": [{"role": "user", "content": 'caf\u00e9 {"seed": 1}'}], "stop": None}
WRONG_TYPES = {"nan": float("nan"), "text": "7", "fraction": 7.5, "true": True, "whole-float": 7.0}


def encode_seed(seed: object) -> tuple[object, str | None]:
    """The seed as a case holds it, and the case's `needs`."""
    if isinstance(seed, float):
        return {"float": float_bits(seed)}, "whole-float" if seed.is_integer() else "wrong-type"
    if isinstance(seed, bool | str):
        return seed if isinstance(seed, bool) else {"text": seed}, "wrong-type"
    return None if seed is None else str(seed), None


def applied(
    row: Json, name: str, rule: int, hunts: str, seed: object, body: object = BODY, mode: str = "error"
) -> Case:
    expected: Json
    try:
        expected = {"value": reference.apply_seed(row, body, seed, mode)}
    except reference.Refusal as refusal:
        expected = {"error": refusal.args[0]}
    encoded, needs = encode_seed(seed)
    given = {"provider": row["id"], "body": body, "seed": encoded, "on_unsupported": mode}
    return Case(name, f"providers-{rule}", hunts, SOURCE, "apply_seed", given, expected, needs)


def holding(field: str, value: object, **siblings: object) -> Json:
    key, _, rest = field.partition(".")
    return {key: holding(rest, value, **siblings)} if rest else {key: value, **siblings}


def values(row: Json) -> Iterator[Case]:
    low, high = reference.bounds(row)
    candidates = {0, -1, low - 1, low, high - 1, high, high + 1, 2**31 - 1, 2**31, 2**32 - 1, MAX_SAFE}
    for seed in sorted(value for value in candidates | set(row["reserved"]) if abs(value) <= MAX_SAFE):
        rule, hunts = (5, "sending a reserved value") if seed in row["reserved"] else (6, "a wrong bound, or clamping")
        if seed == 0 and rule == 6:
            rule, hunts = 3, "dropping 0 as if it were no seed"
        yield applied(row, f"seed-{seed}".replace("--", "-minus-"), rule, hunts, seed)


def placement(row: Json) -> Iterator[Case]:
    field = row["wire_field"]
    yield applied(row, "sent", 7, "another field, or a seed as text", 7)
    crowded = BODY | holding(field, None, temperature=0.5, top_k=40)
    yield applied(row, "null-and-siblings", 7, "keeping a null seed, or losing the field's siblings", 7, crowded)
    yield applied(row, "array-body", 7, "seeding something that is no object", 7, [])
    if "." in field:
        parent = field.split(".")[0]
        yield applied(row, "siblings", 7, "replacing the nested object", 7, BODY | {parent: {"temperature": 0.5}})
        yield applied(row, "null-parent", 7, "failing on a null object", 7, BODY | {parent: None})
        yield applied(row, "text-parent", 7, "overwriting a value that is no object", 7, BODY | {parent: "x"})
    if alias := row["wire_alias"]:
        yield applied(row, "alias", 7, "writing both spellings", 7, BODY | holding(alias, None, temperature=0.5))
        yield applied(row, "alias-kept", 8, "missing a seed in the other spelling", 7, BODY | holding(alias, 5))


def keeping(row: Json) -> Iterator[Case]:
    field = row["wire_field"]
    yield applied(row, "kept", 8, "overwriting the caller's seed", 7, BODY | holding(field, 5))
    yield applied(row, "kept-0", 8, "taking the caller's 0 as absent", 7, BODY | holding(field, 0))
    yield applied(row, "kept-minus-1", 8, "not checking the caller's seed", 7, BODY | holding(field, -1))
    yield applied(row, "kept-text", 8, "not checking the caller's seed", 7, BODY | holding(field, "5"))
    yield applied(row, "kept-without-seed", 2, "calling a seeded request unseeded", None, BODY | holding(field, 5))
    yield applied(row, "text-without-seed", 2, "refusing an unseeded request", None, BODY | holding(field, "5"))
    other = "random_seed" if field == "seed" else "seed"
    yield applied(row, "other-field", 8, "taking another endpoint's field for a seed", 7, BODY | {other: 5})
    for required in row["requires"]:
        yield applied(row, "required-siblings", 9, "losing siblings", 7, BODY | holding(required, None, only=["a"]))
        yield applied(row, "required-declined", 9, "overruling the caller", 7, BODY | holding(required, False))


def sdk_and_fitting(row: Json) -> Iterator[Case]:
    for name, seed, mode in (("7", 7, "error"), ("0", 0, "omit"), ("none", None, "error")):
        case = applied(row | {"wire_field": row["sdk_field"]}, name, 10, "", seed, {}, mode)
        given = {key: value for key, value in case.input.items() if key != "body"}
        result = case.expected.get("value")
        expected = {"value": result["body"]} if isinstance(result, dict) else case.expected
        yield Case(f"params-{name}", case.rule, "the wire's spelling", SOURCE, "seed_params", given, expected)
    for seed in (0, 2**32 - 1, 508831635127526):
        fitted = reference.fit(seed, *reference.bounds(row), row["reserved"])
        given = {"provider": row["id"], "seed": str(seed)}
        yield Case(f"fit-{seed}", "providers-11", "another range", SOURCE, "fit_seed", given, {"value": str(fitted)})


def row_cases(row: Json) -> Iterator[Case]:
    yield applied(row, "unseeded", 2, "sending null, or refusing", None)
    for name, seed in WRONG_TYPES.items():
        yield applied(row, name, 3, "a silent cast", seed)
    yield applied(row, "two-to-53", 3, "a seed that a JSON reader would round", 2**53)
    if row["wire_field"] is None:
        yield applied(row, "refused", 4, "dropping or sending the seed in silence", 7)
        yield applied(row, "refused-0", 4, "taking 0 as no seed", 0)
        yield applied(row, "omitted", 4, "sending the seed anyway", 7, mode="omit")
        yield applied(row, "omitted-text", 3, "not checking a seed that is left out", "7", mode="omit")
    else:
        yield from (*placement(row), *values(row), *keeping(row))
    yield from sdk_and_fitting(row)


def unknown_ids() -> Iterator[Case]:
    ids = {"vendor": "openai", "upper-case": "Mistral", "inherited": "constructor", "empty": ""}
    for name, provider in ids.items():
        for suffix, seed in (("", "7"), ("-unseeded", None)):
            given: Json = {"provider": provider, "body": BODY, "seed": seed, "on_unsupported": "omit"}
            expected: Json = {"error": "unknown-provider"}
            yield Case(name + suffix, "providers-1", "guessing a row", "the spec", "apply_seed", given, expected)


def files() -> Files:
    rows = json.loads(TABLE.read_text(encoding="utf-8"))["providers"]
    return {f"providers/{row['id']}": list(row_cases(row)) for row in rows} | {"providers/unknown": list(unknown_ids())}
