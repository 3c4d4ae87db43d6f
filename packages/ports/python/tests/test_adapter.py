"""The conformance adapter may only decode, call what users can call, and encode."""

import ast
from pathlib import Path

import pytest
from seedpath import _operations
from seedpath._operations import answer

# The spec lets `cost` be private, and users reach the code of the `tests` profile through the pytest plug-in.
PRIVATE_BY_THE_SPEC = {"selection.py": "_ranks", "testing.py": "testing."}
MODULES = sorted(Path(_operations.__file__).parent.glob("*.py"))


def is_private(name):
    return any(part.startswith("_") and not part.endswith("__") for part in name.split("."))


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.name)
def test_uses_only_public_names(module):
    used = []
    for node in ast.walk(ast.parse(module.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level == 2:
            used += [f"{node.module or ''}.{each.name}" for each in node.names]
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
            used.append(node.attr)
    allowed = PRIVATE_BY_THE_SPEC.get(module.name, ())
    assert [name for name in used if is_private(name) and not name.startswith(allowed)] == []


@pytest.mark.parametrize(
    ("profile", "call"),
    [
        ("numpy", {"call": "integers", "lwo": "3"}),
        ("numpy", {"call": "choice", "population": "2", "p": ["zz", "zz"]}),
        ("numpy", {"call": "spawn", "count": "1", "follow": "1"}),
        ("cpython", {"call": "choices", "population": "1", "weights": ["3ff0000000000000"], "size": "1"}),
        ("cpython", {"call": "sample", "population": "3"}),
        ("mt19937", {"call": "uniform_int", "min": "0"}),
    ],
)
def test_a_mistake_in_a_call_is_no_refusal(profile, call):
    assert list(answer(profile, "run", {"seed": "1", "calls": [call]})) == ["fault"]


def test_an_unknown_call_is_a_fault():
    call = {"on": "root", "call": "derive", "name": "a", "per_repetition": True}
    assert list(answer("scoping", "run", {"scheme": "wide", "global_seed": "1", "calls": [call]})) == ["fault"]
