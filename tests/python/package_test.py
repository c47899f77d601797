from pathlib import Path

import hexarena as hx


def test_the_package_finds_the_tools_of_its_own_version(tool):
    assert tool("hex-engine", "--version") == f"hex-engine {hx.__version__}\n"


def test_a_wheel_has_that_version_too():
    project = (Path(__file__).parents[2] / "pyproject.toml").read_text()
    assert f'\nversion = "{hx.__version__}"' in project


def test_every_public_name_has_a_docstring():
    assert [name for name in hx.__all__ if not getattr(hx, name).__doc__] == []
