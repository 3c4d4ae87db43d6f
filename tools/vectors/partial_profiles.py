"""Profiles that are part of another: each has all its parent's cases of some operations, under ids of its own."""

from cases import Files

# Profile: its parent, its operations, and the numbers of the parent's rules that spec/rules says it holds.
PARTS = {
    "request-seeds": ("requests", {"request_seed", "fit_seed"}, {1, 2, 3}),
    "episode-seeds": ("episodes", {"episode_seeds", "actions", "episodes", "vector"}, {6, 7, 8, 9, 11, 12}),
}


def parts_of(recorded: Files) -> Files:
    files: Files = {}
    for profile, (parent, operations, numbers) in PARTS.items():
        pinned = set()
        for name, cases in recorded.items():
            owner, file = name.split("/")
            kept = [case for case in cases if case.op in operations]
            if owner == parent and kept:
                files[f"{profile}/{file}"] = kept
                pinned |= {case.rule for case in kept}
        own = {rule for rule in pinned if rule.startswith(f"{parent}-")}
        if own != {f"{parent}-{number}" for number in numbers}:
            raise ValueError(f"The cases of {profile} pin {sorted(own)}, which are not the rules that it holds")
    return files
