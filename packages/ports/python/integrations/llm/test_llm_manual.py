import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[5] / "docs" / "python-llm.md").read_text(encoding="utf-8")
FIRST, *OTHERS = re.findall(r"^```python\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("block", OTHERS, ids=range(len(OTHERS)))
def test_each_example_runs_after_the_first(block, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, value in {"LLM_BASE_URL": server.url, "OPENAI_API_KEY": "dummy", "ANTHROPIC_API_KEY": "dummy"}.items():
        monkeypatch.setenv(name, value)
    exec(compile(FIRST + block, "docs/python-llm.md", "exec"), {"__name__": "example"})
    assert server.seeds[0] == 1353160734 != server.seeds[1]
