import json
from pathlib import Path

import pytest
from seedpath._operations import CANNOT_REPRESENT, PROFILES, answer

VECTORS = Path(__file__).parents[4] / "conformance-vectors/v1"


@pytest.mark.filterwarnings("ignore:A request has its own field")
@pytest.mark.parametrize("profile", PROFILES)
def test_passes_every_vector(profile):
    cases = [case for file in (VECTORS / profile).glob("*.json") for case in json.loads(file.read_bytes())["cases"]]
    applicable = [case for case in cases if case.get("needs") not in CANNOT_REPRESENT]
    answers = {case["id"]: answer(profile, case["op"], case["input"]) for case in applicable}
    assert answers
    assert answers == {case["id"]: case["expected"] for case in applicable}
