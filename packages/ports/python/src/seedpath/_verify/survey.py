"""The checks that need more than one row: how large the run is, and whether rows or seeds repeat."""

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from .limits import MAX_REMEMBERED
from .rows import Row
from .wording import Place, counted, quoted

_EXAMINED_COLLISIONS = 500
_NAMED_COLLISIONS = 5
_BUCKETS = 251


@dataclass(slots=True)
class PathUse:
    path: str
    constant: bool = False
    varying: bool = False


def _repeated(seeds: Sequence[int]) -> list[int]:
    """Finds the repeated seeds one bucket at a time, because a table of millions would take ten times their memory."""
    buckets = [array("Q") for _ in range(_BUCKETS)]
    for seed in seeds:
        buckets[seed % _BUCKETS].append(seed)
    return sorted(seed for bucket in buckets for seed, count in Counter(bucket).items() if count > 1)


def _describe_row(row: Row) -> str:
    return f"line {row.line} ({Place(row.task_id, row.rep_index)})"


def _describe_run(row: Row) -> str:
    return f"the global seed {row.global_seed} and the scheme {row.scheme}"


class Survey:
    def __init__(self) -> None:
        # These two are sets that keep their order.
        self.global_seeds: dict[str, None] = {}
        self.schemes: dict[str, None] = {}
        # Each id maps to its first occurrence, so that all rows of a task share one string in memory.
        self.tasks: dict[str, str] = {}
        self.repetitions: set[int] = set()
        self.paths: dict[str, PathUse] = {}
        self._rows: set[tuple[str, int | None]] = set()
        self._constants: set[tuple[str, str]] = set()
        self._tasks_with_only_constants: set[str] = set()
        # The distinct seeds, with the row and the path of each.
        self._seeds = array("Q")
        self._owners: list[tuple[str, int | None]] = []
        self._path_of: list[str] = []
        self._warnings: dict[str, str] = {}
        self._first_seeded: Row | None = None
        self._first_doubled: Row | None = None
        self._doubled = 0

    def add(self, row: Row) -> None:
        if row.seeds:
            self._note_run(row)
        places = len(self._rows) + len(self._constants) + len(self._tasks_with_only_constants)
        if places + len(self._seeds) >= MAX_REMEMBERED:
            limit = f"The file has more rows and seeds than the limit of {MAX_REMEMBERED}"
            effect = f"from line {row.line} on, tasks, doubled rows and shared seeds are not counted"
            self._warnings.setdefault("limit", f"{limit}. Every seed is still derived again, but {effect}.")
            return
        task = self.tasks.setdefault(row.task_id, row.task_id)
        if row.rep_index is not None:
            self.repetitions.add(row.rep_index)
        owner = (task, row.rep_index)
        if owner in self._rows:
            self._first_doubled = self._first_doubled or row
            self._doubled += 1
            return
        self._rows.add(owner)
        self._note_seeds(row, owner)
        if row.rep_index is not None and row.seeds and all(entry.constant for entry in row.seeds):
            if task in self._tasks_with_only_constants and "copies" not in self._warnings:
                problem = f"{_describe_row(row)} has only constant seeds, and so does an earlier repetition"
                self._warnings["copies"] = f"Repetitions share all their seeds: {problem}."
            self._tasks_with_only_constants.add(task)

    def finish(self) -> list[str]:
        """Gives the warnings."""
        if self._first_doubled:
            problem = (
                f"the same task and repetition appears more than once, first at {_describe_row(self._first_doubled)}"
            )
            self._warnings["doubled"] = f"{counted(self._doubled, 'doubled row')}: {problem}."
        self._note_collisions()
        return list(self._warnings.values())

    def _note_run(self, row: Row) -> None:
        if row.global_seed is None:
            return
        first = self._first_seeded = self._first_seeded or row
        has_second_seed = len(self.global_seeds) == 1 and row.global_seed != first.global_seed
        if has_second_seed or (len(self.schemes) == 1 and row.scheme != first.scheme):
            runs = f"line {row.line} has {_describe_run(row)}, an earlier one {_describe_run(first)}"
            self._warnings[f"mixed {row.line}"] = f"The file mixes runs: {runs}."
        if len(self.global_seeds) < MAX_REMEMBERED:
            self.global_seeds[row.global_seed] = None
        self.schemes[row.scheme] = None

    def _note_seeds(self, row: Row, owner: tuple[str, int | None]) -> None:
        task, changed = owner[0], []
        for entry in row.seeds:
            use = self.paths.get(entry.path) or self.paths.setdefault(entry.path, PathUse(entry.path))
            if use.constant != use.varying and use.constant != bool(entry.constant):
                changed.append(entry)
            if entry.constant:
                use.constant = True
                # A constant seed is on each of its task's rows, and counts once.
                if (task, use.path) in self._constants:
                    continue
                self._constants.add((task, use.path))
            else:
                use.varying = True
            self._seeds.append(entry.seed)
            self._owners.append((task, None) if entry.constant else owner)
            self._path_of.append(use.path)
        if changed and "kinds" not in self._warnings:
            # A row may have both kinds of seed for one path, which is no change.
            uses = Counter(entry.path for entry in row.seeds)
            if first := next((entry for entry in changed if uses[entry.path] == 1), None):
                change = "constant, and was per-repetition" if first.constant else "per-repetition, and was constant"
                problem = f"at line {row.line} the path {quoted(first.path)} is {change} before"
                self._warnings["kinds"] = f"Some repetitions share a seed and others do not: {problem}."

    def _note_collisions(self) -> None:
        repeated = _repeated(self._seeds)
        places: dict[int, list[Place]] = {seed: [] for seed in repeated[:_EXAMINED_COLLISIONS]}
        for seed, owner, path in zip(self._seeds, self._owners, self._path_of, strict=True):
            if seed in places and len(places[seed]) < 2:
                places[seed].append(Place(*owner, path))
        colliding = []
        for seed, (first, second) in places.items():
            example = f"{seed} is the seed of {first} and of {second}"
            if (first.task_id, first.path) == (second.task_id, second.path):
                self._warnings.setdefault("shared", f"Repetitions share a seed: {example}.")
            else:
                colliding.append(example)
        if colliding:
            problem = f"{counted(len(repeated), 'seed collision')}: different components have the same seed"
            advice = " The wide scheme avoids this." if "classic" in self.schemes else ""
            self._warnings["collisions"] = f"{problem}. {'; '.join(colliding[:_NAMED_COLLISIONS])}.{advice}"
