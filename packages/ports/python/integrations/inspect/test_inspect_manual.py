import re
from pathlib import Path

import pytest
from support import ROOT, assert_verifies, assert_warned, paths, run

PAGE = (ROOT / "docs" / "inspect.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```python\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
def test_each_example_is_a_task_that_runs_without_a_warning(block, notices):
    Path("example.py").write_text(block, encoding="utf-8")
    log = run("example.py")
    assert_verifies(log)
    assert_warned(notices)
    assert set(re.findall(r"# (solver/\S+)", block)) <= set(paths(log))
