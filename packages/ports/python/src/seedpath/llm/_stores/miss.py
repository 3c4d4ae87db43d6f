"""Explains why a request has no recording, by the recording that is most like it."""

import re
from collections.abc import Iterator

from ..._errors import SeedingError
from .._calls.ignored import stripped
from .changes import Change, changes_of, show_changes, size_of
from .folder import Folder
from .recording_file import read_recording
from .request_key import Identity, name_request

# Each miss reads the whole folder, so a run in which everything misses would otherwise take quadratic time.
_MAX_FILES_SEARCHED = 100_000


def _comparisons(folder: Folder, identity: Identity) -> Iterator[tuple[str, list[Change]]]:
    request = identity.request
    wanted = {"provider": request.provider, "seed": request.seed, **request.address.to_json(), "body": identity.body}
    for file in sorted(folder.path.glob("*.json")):
        if not re.fullmatch("[0-9a-f]{32}", file.stem):
            continue
        folder.files_searched += 1
        if folder.files_searched > _MAX_FILES_SEARCHED:
            return
        try:
            recording = read_recording(file)
        except (SeedingError, OSError):
            continue  # Another request's damaged file is reported when that request is made.
        if recording:
            recorded = {key: recording.members.get(key) for key in ("provider", "seed")}
            recorded |= {key: recording.request.get(key) for key in ("path", "query", "headers")}
            # A recording that was stored with a shorter `ignore` list may hold a credential. It is stripped again so
            # that the credential cannot appear in a message.
            recorded["body"] = stripped(recording.request_body, folder.ignored)
            yield file.name, list(changes_of(recorded, wanted))


def _describe_nearest(name: str, changes: list[Change]) -> str:
    if changes:
        return f"The nearest recording is {name}: {show_changes(changes)}."
    cause = "in what is ignored, in a credential or in the last digits of a long integer"
    return f"{name} differs only {cause}, but it was stored under a key that includes those parts."


def missing(folder: Folder, identity: Identity) -> SeedingError:
    nearest = min(_comparisons(folder, identity), key=lambda each: size_of(each[1]), default=None)
    if folder.files_searched > _MAX_FILES_SEARCHED:
        nearest = None
    request = name_request(identity, with_prompt=nearest is None)
    sentences = [f"There is no recording of {request} at {folder.file_of(identity.key)}."]
    sentences += [_describe_nearest(*nearest)] if nearest else []
    sentences.append("No call was made.")
    if folder.path.is_dir():
        sentences.append('Record it by running once in the mode "record".')
    else:
        # If the folder's name was mistyped, advice to record again would cost a whole run and give different replies.
        sentences.append('The folder does not exist: check its path, or run once in the mode "record".')
    return SeedingError("recording-missing", " ".join(sentences))
