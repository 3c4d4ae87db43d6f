from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import TYPE_CHECKING, Literal, SupportsIndex, overload

from ._checks import check_derived_seed, check_flag, check_path, check_repetition, check_task_id
from ._context import CONTEXT_KEYS, Context, check_context, open_context, own_options_of, save_context
from ._errors import SeedingError, describe
from ._schemes import SCHEMES, Scheme
from ._seed_generator import Derived, SeedGenerator, common_config
from ._seed_log import SeedLog, SeedRecord

if TYPE_CHECKING:
    from typing_extensions import Self, TypedDict, Unpack

    class Options(TypedDict, total=False):
        scheme: Scheme
        task_id: str | SupportsIndex | None
        rep_index: SupportsIndex | None
        path_prefix: str
        record: bool


class DefaultSeedGenerator(SeedGenerator[Derived]):
    """Derives each seed from the global seed, a task, a repetition and a name, with SHA-256.

    A generator never changes, apart from its seed log. It is safe across threads, and can be pickled. Without a global
    seed, seeding is disabled. `record=False` turns off the seed log, which would grow without limit in an endless run.
    Scoping returns a shallow copy, so a subclass keeps its own attributes.
    """

    _error: type[SeedingError] = SeedingError

    @overload
    def __init__(self: DefaultSeedGenerator[int], global_seed: SupportsIndex, **options: Unpack[Options]) -> None: ...
    @overload
    def __init__(self, global_seed: SupportsIndex | None = None, **options: Unpack[Options]) -> None: ...
    def __init__(
        self,
        global_seed: SupportsIndex | None = None,
        *,
        scheme: Scheme = "classic",
        task_id: str | SupportsIndex | None = None,
        rep_index: SupportsIndex | None = None,
        path_prefix: str = "",
        record: bool = True,
    ) -> None:
        self._enter(check_context(scheme, global_seed, task_id, rep_index, path_prefix, record), SeedLog())

    @property
    def global_seed(self) -> int | None:
        """None when seeding is disabled."""
        return self._context.global_seed

    @property
    def scheme(self) -> Scheme | Literal["custom"]:
        """The generator's scheme, or `custom` when a subclass overrides `_compute_seed` or `derive_seed`."""
        built_in = not self._has_own_hash and type(self).derive_seed is DefaultSeedGenerator.derive_seed
        return self._context.scheme if built_in else "custom"

    @property
    def task_id(self) -> str | None:
        """The task as text, once `for_task` has set it."""
        return self._context.task_id

    @property
    def rep_index(self) -> int | None:
        """The repetition, once `for_repetition` has set it."""
        return self._context.rep_index

    @property
    def path_prefix(self) -> str:
        """The prefix that `child` has added. It goes before every name."""
        return self._context.path_prefix

    @property
    def seed_log(self) -> dict[str, int]:
        """A copy of the latest seed of each path that was derived in this task."""
        return self._log.latest()

    @property
    def records(self) -> list[SeedRecord]:
        """Every distinct derivation in this task. Unlike `seed_log`, it keeps each repetition's seeds."""
        return self._log.records()

    def derive_seed(self, name: str, per_repetition: bool = True) -> Derived:
        """The seed of a named component, or None when seeding is disabled.

        With `per_repetition=False`, the seed is the same in every repetition of the task.
        """
        context = self._context
        if context.global_seed is None:
            return None  # type: ignore[return-value]
        if type(name) is not str or not name.isascii():
            name = check_path(name)
        path = f"{context.path_prefix}/{name}" if context.path_prefix else name
        if per_repetition is True or check_flag(per_repetition, "per_repetition"):
            head, rep_index = self._repetition_head, context.rep_index
        else:
            head, rep_index = self._constant_head, None
        if head is None:
            raise self._missing_context(path)
        seed = self._own_seed(path, rep_index) if self._has_own_hash else self._hash(head, path.encode())
        if context.record:
            self._log.append((path, rep_index, seed))
        return seed  # type: ignore[return-value]

    def for_task(self, task_id: str | SupportsIndex) -> Self:
        """A generator for one task, without a repetition or prefix and with a fresh log."""
        return self._scoped(check_task_id(task_id), None, "", SeedLog())

    def for_repetition(self, rep_index: SupportsIndex) -> Self:
        """A generator for one repetition of this task, counted from 0. It shares this one's log."""
        return self._scoped(self.task_id, check_repetition(rep_index), self.path_prefix, self._log)

    def child(self, name: str) -> Self:
        """Returns a generator whose paths start with `name/`. It shares this generator's seed log."""
        prefix = f"{self.path_prefix}/{check_path(name)}" if self.path_prefix else check_path(name)
        return self._scoped(self.task_id, self.rep_index, prefix, self._log)

    def gather_config(self) -> dict[str, object]:
        """Describes this generator in MASEval's format.

        `seeds` has only the seeds of this repetition and the constant seeds.
        """
        config = common_config(self, self._log.latest_in(self.rep_index))
        config |= {"task_id": self.task_id, "rep_index": self.rep_index}
        return config if self.scheme == "classic" else {**config, "scheme": self.scheme}

    def to_json(self) -> str:
        """Saves the context as text for `from_json` or for TypeScript's `fromJSON`. The seed log is not saved."""
        return save_context(self._context, self._custom_type, own_options_of(type(self)))

    @classmethod
    def from_json(cls, text: str | bytes, /, **own_options: object) -> Self:
        """Restores what `to_json` saved, with an empty log. A subclass's own options are passed again by keyword."""
        context, custom_type = open_context(text, own_options)
        if overridden := own_options.keys() & CONTEXT_KEYS:
            raise SeedingError("invalid-options", f"Do not pass {min(overridden)}; the saved context has it.")
        build: Callable[..., Self] = cls
        restored = build(global_seed=context.global_seed, **own_options)._enter(context, SeedLog())
        if restored._custom_type != custom_type:
            saver = f"a {context.scheme} generator" if custom_type is None else f"the generator {describe(custom_type)}"
            cause = f"The context was saved from {saver}, and {cls.__name__} would give other seeds."
            raise SeedingError("invalid-context", f"{cause} Call from_json on the class that saved it.")
        return restored

    def _compute_seed(self, full_path: str, components: Sequence[object]) -> int:
        """Override this to use another hash or a store. It must give an integer from 0 to 2^53 - 1.

        `components` is `[global seed, task, repetition, path]`, without the repetition for a constant seed.
        """
        if len(components) not in (3, 4):
            fix = "Pass [global, task, rep, path] or [global, task, path]."
            raise SeedingError("invalid-subclass", f"_compute_seed got {len(components)} components. {fix}")
        *head, path = (check_path(str(component)) for component in components)
        return self._hash(SCHEMES[self._context.scheme].head(*head), path.encode())

    @property
    def _custom_type(self) -> str | None:
        return type(self).__name__ if self.scheme == "custom" else None

    def _own_seed(self, path: str, rep_index: int | None) -> int:
        components = [self.global_seed, self.task_id, *([] if rep_index is None else [rep_index]), path]
        return check_derived_seed(self._compute_seed(path, components), path)

    def _scoped(self, task_id: str | None, rep_index: int | None, path_prefix: str, log: SeedLog) -> Self:
        # Only a subclass has extra attributes to keep. The base class skips `copy`, which takes as long as deriving
        # several seeds.
        scoped = object.__new__(type(self)) if type(self) is DefaultSeedGenerator else copy(self)
        old = self._context
        return scoped._enter(Context(old.scheme, old.global_seed, task_id, rep_index, path_prefix, old.record), log)

    def _enter(self, context: Context, log: SeedLog) -> Self:
        self._context, self._log = context, log
        self._has_own_hash = type(self)._compute_seed is not DefaultSeedGenerator._compute_seed
        head, self._hash = SCHEMES[context.scheme]
        global_seed, task_id, rep_index = context.global_seed, context.task_id, context.rep_index
        self._constant_head = None if task_id is None else head(global_seed, task_id)
        self._repetition_head = None if task_id is None or rep_index is None else head(global_seed, task_id, rep_index)
        return self

    def _missing_context(self, path: str) -> SeedingError:
        if self.task_id is None:
            return self._error("missing-task", f"The seed of {describe(path)} needs a task. Call for_task(id) first.")
        fix = "Call for_repetition(index) first, or pass per_repetition=False for a constant seed."
        return self._error("missing-repetition", f"The seed of {describe(path)} needs a repetition. {fix}")
