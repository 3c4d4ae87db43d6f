"""Locks on recordings.

Identical requests must get the same reply, or a replay would differ from the recorded run. So one of them claims the
file, and the others wait for it. A claim is a folder, because creating a folder is atomic in every language.
"""

import os
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

_HEARTBEAT_SECONDS = 1.0
# A claim that has not been touched for this long belongs to a worker that was killed.
_ABANDONED_SECONDS = 10.0


class Claim:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # The time since which the reply has been waiting for its caller to read more. None while it waits for the
        # server.
        self.unread_since: float | None = None

    def release(self) -> None:
        if _heartbeat.forget(self):
            shutil.rmtree(self.folder, ignore_errors=True)


class _Heartbeat:
    """One thread touches all claims of this process, and ends when there are none."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._lock = threading.RLock()
        self._claims: set[Claim] = set()
        self._is_beating = False

    def keep_alive(self, claim: Claim) -> None:
        with self._lock:
            if not self._is_beating:
                threading.Thread(target=self._beat, name="seedpath-claims", daemon=True).start()
                self._is_beating = True
            self._claims.add(claim)

    def forget(self, claim: Claim) -> bool:
        with self._lock:
            was_held = claim in self._claims
            self._claims.discard(claim)
            return was_held

    def _beat(self) -> None:
        while True:
            time.sleep(_HEARTBEAT_SECONDS)
            with self._lock:
                claims = self._claims.copy()
                if not claims:
                    self._is_beating = False
                    return
            for claim in claims:
                since = claim.unread_since
                if since is not None and time.monotonic() - since > _ABANDONED_SECONDS:
                    # A stream advances only while it is read, and its reader may be the same thread that is waiting for
                    # this claim. Releasing the claim avoids a deadlock.
                    claim.release()
                    continue
                # If updating the timestamp fails, the worst result is a second call, and the exclusive write in `write`
                # detects that.
                with suppress(OSError):
                    os.utime(claim.folder)


_heartbeat = _Heartbeat()
if hasattr(os, "register_at_fork"):
    # A forked child has neither its parent's thread nor its claims.
    os.register_at_fork(after_in_child=_heartbeat.reset)


def _folder_of(file: Path) -> Path:
    return file.with_name(f"{file.name}.claim")


def try_claim(file: Path) -> Claim | None:
    """None while someone else holds the claim."""
    folder = _folder_of(file)
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        folder.mkdir()
    except FileExistsError:
        with suppress(FileNotFoundError):
            if abs(time.time() - folder.lstat().st_mtime) > _ABANDONED_SECONDS:
                shutil.rmtree(folder) if folder.is_dir() and not folder.is_symlink() else folder.unlink()
        return None
    claim = Claim(folder)
    _heartbeat.keep_alive(claim)
    return claim


def write_whole(file: Path, content: bytes, *, replaces: bool) -> bool:
    """Writes the whole file or nothing. If the file exists and `replaces` is False, it returns False."""
    # The temporary file is inside the claim's folder, so that it is removed with the claim if its worker is killed.
    folder = _folder_of(file)
    draft, made_folder = folder / uuid4().hex, False
    with suppress(FileExistsError):
        folder.mkdir()
        made_folder = True
    try:
        with draft.open("wb") as opened:
            opened.write(content)
            opened.flush()
            os.fsync(opened.fileno())
        # A hard link, unlike a rename, fails when its name is taken.
        (os.replace if replaces else os.link)(draft, file)
    except FileExistsError:
        return False
    finally:
        draft.unlink(missing_ok=True)
        if made_folder:
            shutil.rmtree(folder, ignore_errors=True)
    return True
