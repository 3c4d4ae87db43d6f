"""Derives every seed of a file again, and decides whether the file passes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from .._schemes import SCHEMES
from .call_check import CallCheck, CallCounts, Report
from .calls import read_calls, starts_like_call
from .lines import Line
from .rows import Row, read_row
from .survey import Survey
from .wording import Place, quoted

_RANDOM_UUID = re.compile("[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}", re.I | re.ASCII)
_NEEDS_NODE = "Only the Node command can check such seeds, with --generator MODULE."


@dataclass
class Verdict:
    """In a call log, each call is a row."""

    wanted_seed: str | None
    rows: int = 0
    rows_without_seeds: int = 0
    rows_with_other_seed: int = 0
    checked: int = 0
    mismatched: int = 0
    # Seeds that need their custom generator, or whose row has no global seed.
    unchecked: int = 0
    calls: CallCounts | None = None
    survey: Survey = field(default_factory=Survey)
    warnings: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        all_match = self.checked > 0 and self.mismatched == 0 and self.unchecked == 0
        return all_match and self.rows_with_other_seed == 0 and (self.calls is None or self.calls.ok)


def _count_mismatches(row: Row, report: Report) -> int:
    """If the file does not say whether a seed is constant, this tries both, and writes the match into the row."""
    head, seed_of = SCHEMES[row.scheme]
    own_head, constant_head = head(row.global_seed, row.task_id, row.rep_index), head(row.global_seed, row.task_id)
    mismatches = 0
    for entry in row.seeds:
        path, repetition = entry.path.encode(), None if entry.constant else row.rep_index
        derived = seed_of(constant_head if entry.constant else own_head, path)
        if derived == entry.seed:
            if entry.constant is None:
                entry.constant = repetition is None
        elif entry.constant is None and seed_of(constant_head, path) == entry.seed:
            entry.constant = True
        else:
            mismatches += 1
            place = Place(row.task_id, repetition, entry.path)
            report(f"line {row.line}", place, f"recorded {entry.seed}, derived {derived}")
    return mismatches


def _row_warnings(row: Row, has_mismatches: bool) -> Iterator[tuple[int, str]]:
    """Yields each warning with a number that gives its position among the warnings."""
    if len(row.task_id) == 36 and _RANDOM_UUID.fullmatch(row.task_id):
        effect = "Unless they are stored with the tasks, the next run gets other ids and so other seeds."
        yield 0, f"Task ids such as {row.task_id} look like random UUIDs, MASEval's default. {effect}"
    if row.global_seed is None:
        yield 2, f"Line {row.line} has seeds but no global seed to derive them from."
        return
    if not row.global_seed.lstrip("-").isdigit():
        effect = "It was hashed exactly as it is written, so its seeds differ from those of the equal integer."
        yield 1, f"The global seed {row.global_seed} is a float. {effect}"
    if row.scheme == "custom":
        yield 3, f"Line {row.line} is from a custom generator. {_NEEDS_NODE}"
    if has_mismatches and row.scheme == "classic" and row.generator != "DefaultSeedGenerator":
        yield 4, f"The seeds are from a {quoted(row.generator)}. It may compute its own seeds. {_NEEDS_NODE}"


def _check_row(row: Row, verdict: Verdict, warnings: dict[int, str], report: Report) -> None:
    verdict.rows += 1
    if verdict.wanted_seed is not None and row.states_global_seed and row.global_seed != verdict.wanted_seed:
        verdict.rows_with_other_seed += 1
    if not row.seeds:
        verdict.rows_without_seeds += 1
        return
    mismatches = 0
    if row.global_seed is None or row.scheme == "custom":
        verdict.unchecked += len(row.seeds)
    else:
        mismatches = _count_mismatches(row, report)
        verdict.checked += len(row.seeds)
        verdict.mismatched += mismatches
    for rank, warning in _row_warnings(row, mismatches > 0):
        warnings.setdefault(rank, warning)


def verify(lines: Iterator[Line], name: str, wanted_seed: int | None, report: Report) -> Verdict:
    """`name` is the file's name, for warnings. `report` is called with each finding as soon as it is made."""
    verdict = Verdict(None if wanted_seed is None else str(wanted_seed))
    row_warnings: dict[int, str] = {}
    first = next(lines, None)
    if first is None:
        return verdict
    if starts_like_call(first.text):
        check = CallCheck(report)
        for call in read_calls(chain([first], lines), lambda warning: verdict.warnings.append(f"{name}: {warning}")):
            _check_row(call.row(), verdict, row_warnings, report)
            check.add(call)
        # The calls of one task and repetition can be anywhere in a log, so their row is complete only after the last
        # line.
        rows, call_warnings = check.finish()
        for row in rows:
            verdict.survey.add(row)
        verdict.calls = check.counts
        verdict.warnings += call_warnings
    else:
        for row in map(read_row, chain([first], lines)):
            _check_row(row, verdict, row_warnings, report)
            verdict.survey.add(row)
    verdict.warnings = [*(row_warnings[rank] for rank in sorted(row_warnings)), *verdict.warnings]
    verdict.warnings += verdict.survey.finish()
    return verdict
