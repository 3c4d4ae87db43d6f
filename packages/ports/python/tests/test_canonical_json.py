import datetime

import pytest
from seedpath import SeedingError, canonical_json, content_id


def test_gives_the_id_of_the_manual():
    row = {"input": [{"role": "user", "content": "Is snow cold?"}], "target": "yes"}
    assert content_id(canonical_json(row["input"]), row["target"]) == "c03821a0b87c71fd"


def test_writes_what_typescript_writes():
    value = {"\ufb33": 1e21, "\U0001f600": [1.0, -0.0, 1e-7], "9": "\u00e9\n\x7f", "10": None, "a": float("nan")}
    assert canonical_json(value) == '{"10":null,"9":"\u00e9\\n\x7f","a":null,"\U0001f600":[1,0,1e-7],"\ufb33":1e+21}'
    assert canonical_json([2**64]) == "[18446744073709551616]"


holds_itself = []
holds_itself.append(holds_itself)


@pytest.mark.parametrize("value", [{1: 2}, datetime.date(2026, 1, 1), {"a"}, b"a", holds_itself])
def test_refuses_what_json_lacks(value):
    with pytest.raises(SeedingError) as raised:
        canonical_json(value)
    assert raised.value.code == "invalid-text"
