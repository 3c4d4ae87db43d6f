"""Opens a file so that the system puts each write at its end, whoever else is writing to it."""

import os
import sys
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    # The values are those of CreateFileW's documentation.
    _READ_AND_APPEND = 0x80000000 | 0x4
    _SHARE_EVERYTHING = 0x7
    _OPEN_OR_CREATE = 4
    _INVALID_HANDLE = wintypes.HANDLE(-1).value

    _create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    _create_file.restype = wintypes.HANDLE
    _create_file.argtypes = (
        wintypes.LPCWSTR,
        wintypes.DWORD,
        wintypes.DWORD,
        wintypes.LPVOID,
        wintypes.DWORD,
        wintypes.DWORD,
        wintypes.HANDLE,
    )

    def open_append_only(file: Path) -> int:
        """Windows' C library carries out O_APPEND as a seek and then a write, so two writers can overwrite each other.

        A handle that may append, but not write elsewhere, leaves the work to the system. Node opens its files so too.
        """
        handle = _create_file(str(file), _READ_AND_APPEND, _SHARE_EVERYTHING, None, _OPEN_OR_CREATE, 0, None)
        if handle == _INVALID_HANDLE:
            raise ctypes.WinError(ctypes.get_last_error())
        return msvcrt.open_osfhandle(handle, os.O_BINARY | os.O_NOINHERIT)

else:

    def open_append_only(file: Path) -> int:
        return os.open(file, os.O_RDWR | os.O_APPEND | os.O_CREAT, 0o666)
