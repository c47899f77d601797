"""What every test of the package shares. Each runs in an empty folder of its own."""

import subprocess
from pathlib import Path

import pytest

from hexarena import _core


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture
def tool():
    """Runs one of the five tools, checks its exit status and returns its standard output."""
    def run(name, *arguments, status=0):
        ran = subprocess.run([Path(_core.tools_folder()) / name, *map(str, arguments)],
                             capture_output=True, text=True, timeout=120)
        assert ran.returncode == status, ran.stderr
        return ran.stdout
    return run
