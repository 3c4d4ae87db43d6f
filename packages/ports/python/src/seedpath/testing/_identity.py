from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path, PurePath

from .._checks import check_text
from .._schemes import netstring

_PROJECT_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini")


def _holds_manifest(folder: PurePath) -> bool:
    return any(Path(folder, name).is_file() for name in _PROJECT_MANIFESTS)


def project_file(path: PurePath, is_root: Callable[[PurePath], bool] = _holds_manifest) -> str:
    return path.relative_to(next(filter(is_root, path.parents), path.parent)).as_posix()


def task_id(file: str, titles: Sequence[str] = ()) -> str:
    """`titles` are those of the suites and then the test's own, or none for the file's task."""
    parts = [file, *filter(None, titles[:-1]), *titles[-1:]]
    return "".join(netstring(check_text(part, "test's name", "invalid-text")) for part in parts)


class _NotANodeId(str):
    """The spec's code for a node id that is not text. It also equals the code that version 0.1 gave in Python."""

    _RELEASED = "invalid-options"

    def __eq__(self, other: object) -> bool:
        return other in (str(self), self._RELEASED)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        # A value has only one hash. This one keeps a released program's sets and dicts of codes working.
        return hash(self._RELEASED)


def node_id_seed(node_id: str) -> int:
    """The seed of a common pytest recipe: the first 4 bytes of SHA-256 of the id. Half its values overflow int32."""
    text = check_text(node_id, "node id", _NotANodeId("invalid-task-id"))
    return int.from_bytes(sha256(text.encode()).digest()[:4], "big")
