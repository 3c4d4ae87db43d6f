from __future__ import annotations

from abc import ABC, abstractmethod
from datetime import datetime, timezone
from typing import TYPE_CHECKING, Generic

from ._checks import check_derived_seed, check_flag, check_path, global_seed_to_json
from ._errors import SeedingError, describe

# What `derive_seed` gives: `int` for a generator that is known to have a global seed.
if TYPE_CHECKING:
    from typing_extensions import Self, TypeVar

    Derived = TypeVar("Derived", bound=int | None, covariant=True, default=int | None)
else:
    from typing import TypeVar

    Derived = TypeVar("Derived", covariant=True)


class SeedGenerator(ABC, Generic[Derived]):
    """The base class of all generators. Test your own subclass with `seedpath.conformance.check_seed_generator`."""

    @property
    @abstractmethod
    def global_seed(self) -> int | None:
        """None when seeding is disabled."""

    @property
    @abstractmethod
    def seed_log(self) -> dict[str, int]:
        """A copy of the latest seed of each path that was derived in this task."""

    @abstractmethod
    def derive_seed(self, name: str, per_repetition: bool = True) -> Derived:
        """The seed of a named component, or None when seeding is disabled.

        With `per_repetition=False`, the seed is the same in every repetition of the task.
        """

    @abstractmethod
    def for_task(self, task_id: str) -> Self:
        """A generator for one task, without a repetition and with a fresh log."""

    @abstractmethod
    def for_repetition(self, rep_index: int) -> Self:
        """A generator for one repetition of this task, counted from 0. It shares this one's log."""

    def gather_config(self) -> dict[str, object]:
        """A record of this generator and its seeds, to store beside results. It is safe for JSON."""
        return {**common_config(self, self.seed_log), "scheme": "custom"}


def common_config(generator: SeedGenerator, seeds: dict[str, int]) -> dict[str, object]:
    return {
        "type": type(generator).__name__,
        "gathered_at": datetime.now(timezone.utc).isoformat(),
        "seeds": seeds,
        "global_seed": global_seed_to_json(generator.global_seed),
    }


def derive_checked(seeds: SeedGenerator, name: str, per_repetition: bool = True) -> int | None:
    """Derives a seed from any generator, including MASEval's, and checks it. None means that seeding is disabled."""
    if isinstance(seeds, type) or not hasattr(seeds, "derive_seed"):
        fix = "Pass one such as root.for_task(id).for_repetition(0)."
        raise SeedingError("invalid-options", f"{describe(seeds)} is not a seed generator. {fix}")
    seed = seeds.derive_seed(check_path(name), per_repetition=check_flag(per_repetition, "per_repetition"))
    return None if seed is None and seeds.global_seed is None else check_derived_seed(seed, name)
