"""The two lines that end the command's output, in the words of the Node command."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice

from .call_check import CallCounts
from .survey import Survey
from .verdict import Verdict
from .wording import counted, quoted

_MOST_NAMED = 5


def _listed(items: Collection[str], show: Callable[[str], str] = str) -> str:
    rest = f" and {len(items) - _MOST_NAMED} more" if len(items) > _MOST_NAMED else ""
    return ", ".join(map(show, islice(items, _MOST_NAMED))) + rest


def _faults_of_calls(calls: CallCounts) -> Iterator[str]:
    if calls.unseeded:
        yield f"{counted(calls.unseeded, 'call')} had no seed"
    if calls.not_sent:
        yield f"{counted(calls.not_sent, 'seed')} neither sent nor backed by a recording"
    if calls.copies:
        yield f"{counted(calls.copies, 'call')} repeated a request with the same seed, and got a copy"
    if not (calls.answered or calls.replayed):
        yield "no call succeeded"


def _about_seeds(verdict: Verdict) -> Iterator[str]:
    row = "call" if verdict.calls else "row"
    if verdict.rows_with_other_seed:
        yield f"the global seed is not {verdict.wanted_seed} in {counted(verdict.rows_with_other_seed, row)}"
    if verdict.calls:
        yield from _faults_of_calls(verdict.calls)
    if verdict.checked:
        yield f"{counted(verdict.checked, 'seed')} checked in {counted(verdict.rows, row)}"
        yield f"{verdict.mismatched:,} mismatched" if verdict.mismatched else "all match"
    else:
        yield f"nothing could be checked in {counted(verdict.rows, row)}"
    if verdict.unchecked:
        yield f"{counted(verdict.unchecked, 'seed')} could not be checked"
    if verdict.calls and (verdict.calls.answered or verdict.calls.replayed):
        yield f"{verdict.calls.answered} answered, {verdict.calls.replayed} replayed, {verdict.calls.failed} failed"
    if not verdict.calls and verdict.rows_without_seeds:
        yield f"{counted(verdict.rows_without_seeds, 'row')} without seeds"


def summarise(verdict: Verdict) -> str:
    return f"{'OK' if verdict.ok else 'FAILED'}: {'; '.join(_about_seeds(verdict))}"


def describe_run(survey: Survey) -> str:
    """Describes what the file holds, so that a reader can compare it with what was published."""
    run = "No global seed"
    if survey.global_seeds:
        plural = "s" if len(survey.global_seeds) > 1 else ""
        run = f"Global seed{plural} {_listed(survey.global_seeds)} ({_listed(survey.schemes)})"
    sizes = {"task": survey.tasks, "repetition": survey.repetitions, "path": survey.paths}
    text = f"{run}: {', '.join(counted(len(items), noun) for noun, items in sizes.items())}."
    constants = [path for path, use in survey.paths.items() if use.constant]
    return f"{text} Constant: {_listed(constants, quoted)}." if constants else text
