"""Runs the `python` blocks of the manual, those of each page as one program."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_examples_work(page, examples):
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
    assert "import hexarena" in blocks[0]
    shutil.copytree(examples, "examples")
    Path("page.py").write_text("\n".join(blocks))
    ran = subprocess.run([sys.executable, "page.py"], capture_output=True, text=True, timeout=250)
    assert ran.returncode == 0, ran.stderr
