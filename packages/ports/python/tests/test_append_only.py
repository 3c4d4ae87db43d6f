import os
import sys

import pytest
from seedpath.llm._calls.append_only import open_append_only


def test_the_system_and_not_the_c_library_puts_a_write_at_the_end(tmp_path):
    file = tmp_path / "\u65e5\u5fd7.jsonl"
    with open(open_append_only(file), "r+b", buffering=0) as opened:
        file.write_bytes(b"theirs\n")
        assert opened.read(3) == b"the"
        if sys.platform == "win32":
            import _winapi
            import msvcrt

            _winapi.WriteFile(msvcrt.get_osfhandle(opened.fileno()), b"ours\n")
        else:
            os.write(opened.fileno(), b"ours\n")
        opened.write(b"last\n")
    assert file.read_bytes() == b"theirs\nours\nlast\n"


def test_a_file_that_cannot_be_opened_raises_the_usual_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        open_append_only(tmp_path / "absent" / "calls.jsonl")
