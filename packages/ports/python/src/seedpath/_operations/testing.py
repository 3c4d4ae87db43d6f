from pathlib import PurePosixPath, PureWindowsPath

from .. import DefaultSeedGenerator
from ..testing import Seeded, node_id_seed
from ..testing._attempt import Attempt
from ..testing._identity import project_file, task_id
from ..testing._run import open_run
from ..testing._seeded import seeded_file
from .values import Json, Operation, written


def _project_file(given: Json) -> str:
    path = PureWindowsPath if given["platform"] == "windows" else PurePosixPath
    return project_file(path(given["path"]), {path(root) for root in given["roots"]}.__contains__)


def _task_id(given: Json) -> str:
    return task_id(given["file"], [*given["suites"], given["title"]])


def _attempt(given: Json) -> Attempt:
    return Attempt(open_run(given["env"], DefaultSeedGenerator), int(given["repeat"]), lambda: _task_id(given))


def _values(seeded: Seeded) -> object:
    named, constant = (seeded.seeds.derive_seed("agent", per_repetition) for per_repetition in (True, False))
    return written({"seed": seeded.seed, "named": named, "constant": constant, "rng": seeded.rng.random()})


TESTS: dict[str, Operation] = {
    "project_file": _project_file,
    "task_id": _task_id,
    "test_values": lambda given: _values(_attempt(given).own),
    "case_values": lambda given: _values(_attempt(given).for_case(given["id"])),
    "file_values": lambda given: _values(seeded_file(open_run(given["env"], DefaultSeedGenerator), given["file"])),
    "node_id_seed": lambda given: written(node_id_seed(given["id"])),
}
