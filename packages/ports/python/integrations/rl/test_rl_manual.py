import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[5] / "docs" / "python-rl.md").read_text(encoding="utf-8")
FIRST, *OTHERS = re.findall(r"^```python\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("block", OTHERS, ids=range(len(OTHERS)))
def test_each_example_runs_after_the_first(block):
    exec(compile(FIRST + block, "docs/python-rl.md", "exec"), {"__name__": "example"})
