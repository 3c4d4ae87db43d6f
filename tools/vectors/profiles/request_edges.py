"""What the rules of requests and episodes say about the order of their checks, and about their last index."""

from cases import Case, Files

from profiles.episodes_by_path import LAST_INDEX, Named, episodes_case, vector_case
from profiles.request_seeds import request_input


def refused(name: str, rule: str, hunts: str, op: str, given: dict[str, object], code: str) -> Case:
    return Case(name, rule, hunts, "the spec", op, given, {"error": code})


def files() -> Files:
    unchecked = "no checks when disabled"
    too_late = request_input(global_seed=None, turn=str(LAST_INDEX + 1))
    past_last = {**vars(Named()), "resets": [str(LAST_INDEX), None]}
    disabled = {**vars(Named(global_seed=None)), "resets": [str(LAST_INDEX + 1)]}
    return {
        "requests/edges": [refused("disabled", "requests-1", unchecked, "request_seed", too_late, "invalid-options")],
        "episodes/edges": [
            episodes_case("last-index", "episodes-9", "checking the next index early", Named(), [LAST_INDEX, 0]),
            refused(
                "after-last-index", "episodes-9", "no check of the count", "episodes", past_last, "invalid-episode"
            ),
            refused("disabled", "episodes-12", unchecked, "episodes", disabled, "invalid-episode"),
            vector_case("vector-with-empty-name", "members made as children", Named(name=""), [1, 1], 0),
        ],
    }
