import re
from pathlib import Path

PAGES = ("getting-started.md", "comparing.md", "python.md", "selection.md")
MANUAL = [Path(__file__).parents[4] / "docs" / page for page in PAGES]


def test_every_example_in_the_manual_runs(pytester):
    text = "\n".join(page.read_text(encoding="utf-8") for page in MANUAL)
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    pytester.makepyfile(**{f"test_block_{index}": block for index, block in enumerate(blocks)})
    # pytest runs each block by importing it, and then the tests that some of them define.
    assert pytester.runpytest_subprocess().ret == 0
