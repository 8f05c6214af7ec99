"""A saved file holds all that safety needs, and harms no other file."""

import pickle
from pathlib import Path
from typing import Any

import pytest

import tickpath

EMPTY_PATH = "header: {frame_id: map}\nposes: []\n"
METRES = {"cell": "1m", "tick": "1s"}


@pytest.fixture
def route(tmp_path: Path) -> Path:
    """A file that holds an earlier plan."""
    path = tmp_path / "route.yaml"
    tickpath.solve({"map": "@...!", "units": METRES}).save(path)
    assert path.read_text().count("position") == 5
    return path


def test_with_no_plan_the_route_is_empty(route: Path) -> None:
    tickpath.solve({"map": "@..#!", "units": METRES}).save(route)
    assert route.read_text() == EMPTY_PATH


def test_a_path_cannot_hold_a_wait(route: Path) -> None:
    result = tickpath.solve({"map": "@...!", "units": METRES, "gate": [{"at": [2, 0], "closed": {"from": 0, "to": 9}}]})
    with pytest.raises(tickpath.InputError, match=r"the wait.*\.csv"):
        result.save(route)
    assert route.read_text() == EMPTY_PATH
    result.save(route.with_suffix(".csv"))
    assert ",wait," in route.with_suffix(".csv").read_text()


@pytest.mark.parametrize(("pick", "words"), [("0", "a fleet's plan"), ("nobody", "no agent is named")])
def test_a_fleet_has_no_path_and_leaves_no_old_one(route: Path, pick: str, words: str) -> None:
    result = tickpath.Fleet({"map": "...\n...", "units": METRES}, [((0, 0), (2, 0)), ((0, 1), (2, 1))]).solve()
    with pytest.raises(tickpath.InputError, match=words):
        result.save(route, pick=pick)
    assert route.read_text() == EMPTY_PATH


def pickled(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))


def test_no_result_is_saved_over_its_own_map(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    floor = tmp_path / "floor.csv"
    floor.write_text("0,0,0\n")
    monkeypatch.chdir(tmp_path)
    level = tickpath.Level("floor.csv", start=(0, 0), goal=(2, 0))
    planner = tickpath.Planner("floor.csv")
    fleet = tickpath.Fleet("floor.csv", [((0, 0), (2, 0))])
    results = [
        tickpath.solve(level),
        pickled(pickled(tickpath.solve(level))),
        tickpath.solve(pickled(level)),
        pickled(planner.solve((0, 0), (2, 0))),
        pickled(planner).solve((0, 0), (2, 0)),
        fleet.solve(),
        pickled(fleet.solve()),
    ]
    monkeypatch.chdir(tmp_path.parent)
    for result in results:
        with pytest.raises(tickpath.InputError, match="would overwrite the input"):
            result.save(floor)
    assert floor.read_text() == "0,0,0\n"
