"""The recording of one request: finding its stored reply, or claiming its file and storing a new one."""

import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Literal

from ..._errors import SeedingError
from ..._json_text import JsonObject, parse_json, stringify
from .._calls.ignored import stripped
from .._calls.request_digest import property_orders
from .claims import Claim, try_claim, write_whole
from .folder import Folder
from .miss import missing
from .recording_file import STORABLE_STATUSES, Recording, Reply, format_recording, read_recording
from .request_key import SentRequest, identify, name_request, plain_key_of


class Slot:
    """No method waits for another worker. The transport does the waiting, since it knows whether to block or await."""

    def __init__(self, folder: Folder, request: SentRequest) -> None:
        self._folder, self._identity = folder, identify(request, folder.ignored)
        self.key = self._identity.key
        self._file = folder.file_of(self.key)
        self._claim: Claim | None = None

    def look_up(self) -> Recording | Literal["send", "wait", "missing"]:
        """After `send`, this slot holds the claim until `release`."""
        with self._on_disk():
            if recording := self._find():
                return recording
            if self._folder.is_offline:
                return "missing"
            self._claim = try_claim(self._file)
            # Another worker may have stored the reply and let go since the look above.
            if self._claim and (self._is_outdated() or not self._file.exists()):
                return "send"
        self.release()
        return "wait"

    def explain_miss(self) -> SeedingError:
        with self._on_disk():
            return missing(self._folder, self._identity)

    def set_unread(self, is_unread: bool) -> None:
        if self._claim:
            self._claim.unread_since = time.monotonic() if is_unread else None

    def release(self) -> None:
        if self._claim:
            self._claim.release()

    def content_for(
        self, reply: Reply, failure: str | None, model: str | None, fingerprint: str | None
    ) -> bytes | None:
        """The reply's file, or None, with a warning, for a reply that must not be stored."""
        if failure is None and reply.status not in STORABLE_STATUSES:
            failure = f"it has the status {reply.status}"
        if failure is None:
            try:
                return format_recording(self._identity, reply, model, fingerprint)
            except UnicodeDecodeError:
                failure = "it is not UTF-8"
        warnings.warn(f"The reply to {name_request(self._identity)} is not recorded, because {failure}.", stacklevel=2)
        return None

    def store(self, content: bytes) -> bool:
        """False means that another worker's recording came first."""
        with self._on_disk():
            is_first = write_whole(self._file, content, replaces=self._is_outdated())
        if self._folder.refresh_time is not None:
            self._folder.refreshed_keys.add(self.key)
        return is_first

    def amend(self, content: bytes | None) -> None:
        """Replaces or removes what `store` wrote, when a stream goes on after its last event."""
        with self._on_disk():
            if content is None:
                self._file.unlink(missing_ok=True)
            else:
                write_whole(self._file, content, replaces=True)

    def earlier_recording(self) -> Recording | None:
        with self._on_disk():
            return self._find()

    def beaten(self) -> SeedingError:
        cause = f"Another worker recorded {name_request(self._identity)} while its reply was arriving here"
        return SeedingError("recording-failed", f"{cause}, so a replay would differ. Make the call again.")

    def warn_of_failed_refresh(self) -> None:
        if self._folder.refresh_time is None:
            return
        if old := next((file for file in (self._file, self._plain_file) if file.exists()), None):
            cause = f"Refreshing {name_request(self._identity)} failed."
            warnings.warn(f"{cause} Unless a retry succeeds, the old reply stays in {old}.", stacklevel=2)

    @cached_property
    def _plain_file(self) -> Path:
        return self._folder.file_of(plain_key_of(self._identity.request))

    @contextmanager
    def _on_disk(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SeedingError("recording-failed", f"Cannot use {self._file}: {error}") from error

    def _is_outdated(self) -> bool:
        since = self._folder.refresh_time
        if since is None or self.key in self._folder.refreshed_keys:
            return False
        try:
            is_by_another_worker = since < self._file.stat().st_mtime <= time.time()
        except FileNotFoundError:
            return True
        return not is_by_another_worker

    def _find(self) -> Recording | None:
        if self._is_outdated():
            return None
        return read_recording(self._file) or (None if self._plain_file == self._file else self._find_plain())

    def _find_plain(self) -> Recording | None:
        """Looks for a recording under the key of release 0.1, which ignores the order of a schema's properties.

        Such a file may have served requests with several orders. In a replay it is used for all of them, as it was in
        the recorded run. In the other modes, a request with a different order gets a new reply.
        """
        recording = read_recording(self._plain_file)
        if recording is None or self._orders_of(recording.request_body) == self._orders_of(self._identity.body):
            return recording
        if not self._folder.is_offline:
            return None
        cause = f"{recording.file} was recorded for a schema with another order of properties."
        warnings.warn(f"{cause} Record again to get a reply for this order.", stacklevel=2)
        return recording

    def _orders_of(self, body: JsonObject) -> list[list[str]]:
        # A stored request has the keys that look like integers first, as JavaScript orders them.
        return property_orders(parse_json(stringify(stripped(body, self._folder.ignored))))
