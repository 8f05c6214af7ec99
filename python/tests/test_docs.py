import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import tickpath

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/games.md", "docs/puzzles.md", "docs/fleets.md", "docs/shifts.md"]
)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text().replace("```", "\n")
    failed, attempted = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert attempted and not failed


def test_the_example_in_the_docstring():
    failed, attempted = doctest.testmod(tickpath)
    assert attempted and not failed


def test_the_dask_example_on_two_processes(monkeypatch):
    script = [sys.executable, ROOT / "examples/dask_levels.py", "--levels", "2500", "--workers", "2"]
    printed = subprocess.run(script, capture_output=True, text=True, check=True).stdout
    monkeypatch.syspath_prepend(ROOT / "examples")
    solvable = __import__("dask_levels").check(range(2500))
    ticks, seed = max(solvable)
    assert printed == f"{len(solvable)} of 2500 levels are solvable\nthe hardest takes {ticks} ticks: seed {seed}\n"
