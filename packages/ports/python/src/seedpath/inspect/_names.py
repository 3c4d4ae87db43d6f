"""The task and the name of a call. Both go into its seed, so a change here changes users' results."""

from inspect_ai._sentinel._scope import current_origin
from inspect_ai.event import SpanBeginEvent
from inspect_ai.log import Transcript
from inspect_ai.util import current_span_id

# Only these kinds of span become part of a name. Others depend on settings such as checkpoints, or are numbered by
# position.
_NAMING_SPANS = ("solver", "agent", "tool", "subtask", "scorer", "seedpath")


def _without_package(name: str) -> str:
    """Inspect puts the package before a name only when the code is installed, and that must not change a seed."""
    return name.rpartition("/")[2]


def task_id_of(task_name: str, sample_id: object) -> str:
    return f"{_without_package(task_name)}/{sample_id}"


def is_scoring() -> bool:
    """It is also true for a scorer that an agent runs between its attempts, which has no span."""
    return current_origin() == "scorer"


class Spans:
    """The spans of one sample's transcript, which is read as far as it has grown."""

    def __init__(self, transcript: Transcript) -> None:
        self._history = transcript.history
        self._read = 0
        self._by_id: dict[str, SpanBeginEvent] = {}

    def _around_here(self) -> list[SpanBeginEvent]:
        events = self._history.events_from(self._read)
        self._read += len(events)
        self._by_id.update((event.id, event) for event in events if isinstance(event, SpanBeginEvent))
        spans, span_id = [], current_span_id()
        while span := self._by_id.get(span_id or ""):
            spans.append(span)
            span_id = span.parent_id
        return spans[::-1]

    def name_of_call(self, role: str | None) -> str:
        """Such as `solver/react/search` or `scorer/model_graded_qa/grader`."""
        steps: list[str] = []
        for span in self._around_here():
            step = span.name if span.type == "seedpath" else _without_package(span.name)
            # An agent that serves as a solver or as a tool has two spans of one name.
            if span.type in _NAMING_SPANS and [step] != steps[-1:]:
                steps.append(step)
        return "/".join(["scorer" if is_scoring() else "solver", *steps, *([role] if role else [])])
