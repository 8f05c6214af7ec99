import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import tickpath

ROOT = Path(__file__).parents[2]
BOARD = [[0, 0, 0, 1, 1], [0, 0, 0, 1, 0], [0, 1, 0, 1, 1], [1, 1, 0, 0, 1], [0, 0, 0, 0, 0]]
ROBOT = {"start": (0, 0), "goal": (4, 4), "body": "2x1", "turn": 1}
ARRAY = np.array(BOARD)
DRAWING = ["".join(".#"[cell] for cell in row) for row in BOARD]
# The body can only outlive the guard by dodging for 10^12 ticks, so only a limit ends this search.
ENDLESS = {
    "map": "@.!\n..#",
    "guard": [{"route": [[1, 1], [0, 1], [0, 0], [1, 0]], "repeat": "loop"}],
    "gate": [{"at": [2, 0], "closed": {"from": 0, "to": 10**12}}],
}


def command(*words):
    return subprocess.run([Path(sys.executable).with_name("tickpath"), *words], capture_output=True, text=True)


@pytest.mark.parametrize(
    "source",
    [
        BOARD,
        DRAWING,
        "\n".join(DRAWING),
        [list(row) for row in DRAWING],
        {"map": "\n".join(DRAWING), "start": {"at": np.array([1, 1])}},
        ROOT / "examples/robot.toml",
        str(ROOT / "examples/robot.toml"),
        np.asfortranarray(ARRAY.astype(np.uint8)),
        np.repeat(ARRAY, 2, axis=1)[:, ::2],
        ARRAY[::-1].astype(bool)[::-1],
        256 * ARRAY,
        0.5 * ARRAY,
        *(ARRAY.astype(kind) for kind in (np.int8, ">i4", np.float16, np.uint64, object)),
    ],
)
def test_every_kind_of_source_gives_the_same_plan(source):
    result = tickpath.solve(source, **ROBOT)
    assert (result.status, result.ticks, result.reason) == ("solved", 7, None)
    assert result.poses.tolist() == [[0, 0], *(list(step.at) for step in result.steps)]


def test_costs_follow_the_board():
    costs = np.array([[1, 9, 1], [1, 1, 2], [np.inf, 0, 1]])
    assert tickpath.solve([[0, 0, 0], [0, 0, 0], [1, 1, 0]], costs=costs, start=(0, 0), goal=(2, 0)).ticks == 5


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (np.zeros((2, 5)), {"goal": (1, 4)}, r"did you mean \[4, 1\]"),
        ([[0, 1], [0, 0]], {"start": (1, 0)}, r"did you mean \[0, 1\]"),
        (np.zeros(4), {}, "two dimensions"),
        (np.zeros((0, 3)), {}, "empty"),
        ([[0, 0], [0]], {}, "same length"),
        ([[0, np.nan]], {}, "NaN"),
        ([[0, 0]], {"costs": [[1, 1.5]]}, r"cost of the floor at \[1, 0\]"),
        ([[0, 0]], {"costs": [[1], [1]]}, "shape"),
        ([[0, 0]], {"turn": -1}, "whole number"),
        ([[0, 0]], {"goal": (0.5, 0)}, "whole numbers"),
        ([[0, 0]], {"time_limit": -1}, "seconds"),
        ("nowhere.toml", {}, "cannot read"),
        ({"map": "@!", "bodi": {}}, {}, "did you mean `body`"),
    ],
)
def test_bad_input_is_a_value_error(source, options, words):
    with pytest.raises(ValueError, match=words) as caught:
        tickpath.solve(source, **{"start": (0, 0), "goal": (1, 0), **options})
    assert type(caught.value) is tickpath.InputError


def test_the_command_gives_the_same_results_and_messages(tmp_path):
    level = tmp_path / "level.toml"
    level.write_text("map = '@.!'\n[goal]\nat = [0, 2]")
    with pytest.raises(tickpath.InputError) as caught:
        tickpath.solve(level)
    done = command("solve", level)
    assert (done.returncode, done.stderr) == (2, f"error: {caught.value}\n")
    printed = json.loads(command("solve", "--json", ROOT / "examples/warehouse.toml").stdout)
    assert printed | {"input": ""} == json.loads(tickpath.solve(ROOT / "examples/warehouse.toml").to_json())


def test_unreachable_and_stopped_are_results_and_doubts_are_warnings():
    result = tickpath.solve("@A.a!")
    assert (result.status, result.ticks, result.steps, result.reason.kind) == ("unreachable", None, [], "locks")
    result = tickpath.solve(ENDLESS, memory_limit=10**6)
    assert (result.status, result.limit) == ("stopped", "memory") and result.lower_bound > 100
    with pytest.raises(tickpath.Stopped):
        tickpath.Level(ENDLESS).ticks(time_limit=0)
    with pytest.warns(tickpath.LevelWarning, match="no key"):
        tickpath.solve("@!A")


@pytest.fixture
def ctrl_c():
    """A background job starts with SIGINT ignored, and Python then sets no handler."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c")
def test_another_thread_runs_during_a_search_and_ctrl_c_ends_it():
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        tickpath.solve(ENDLESS, time_limit=60)


def test_pickles_need_no_files(tmp_path):
    maps = shutil.copytree(ROOT / "examples/maps", tmp_path / "maps")
    level = tickpath.Level(Path(maps) / "office.yaml", start="0m,2m", goal=(10, 6), body="2x1", turn=2)
    (maze,) = tickpath.read_judge("maze", "2 2 EE NN 1 1 2 0 0")
    before = level.solve()
    data = pickle.dumps((level, before, tickpath.Planner(level), maze, tickpath.solve("@#!")))
    shutil.rmtree(maps)
    level, result, planner, maze, failure = pickle.loads(data)
    assert level.solve().steps == result.steps == before.steps and result.steps[0].center_m
    assert (repr(result), result.poses.tolist()) == (repr(before), before.poses.tolist())
    assert (planner.solve(before.start.at, (10, 6)).ticks, maze.ticks()) == (before.ticks, 2)
    assert "unreachable" in failure._repr_svg_()
    for name, start in (("plan.html", b"<!doctype"), ("plan.svg", b"<svg"), ("plan.gif", b"GIF")):
        result.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)


def test_a_planner_agrees_with_single_calls():
    walls = np.random.default_rng(1).random((9, 14)) < 0.3
    walls[0, 0] = False
    planner = tickpath.Planner(walls, diagonal=3, step=2)
    goals = np.indices(walls.shape).transpose(1, 2, 0)[..., ::-1]
    single = [tickpath.solve(walls, start=(0, 0), goal=goal, diagonal=3, step=2).ticks for goal in goals.reshape(-1, 2)]
    assert planner.field((0, 0)).ravel().tolist() == [-1 if ticks is None else ticks for ticks in single]
    assert (planner.ticks((0, 0), goals) == planner.field((0, 0))).all()
    with pytest.raises(tickpath.InputError, match="query 1"):
        planner.ticks((0, 0), [(1, 1), (99, 0)])


def test_verify_and_the_judges():
    result = tickpath.solve("@..!")
    assert tickpath.verify("@..!", result) and tickpath.verify("@..!", json.loads(result.to_json()))
    verdict = tickpath.verify("@.#!", result.to_json())
    assert (bool(verdict), verdict.step, verdict.cell) == (False, 2, (2, 0))
    assert tickpath.judge("robot", f"{BOARD} [[0,0],[1,0]]") == [7, -1]
    assert tickpath.judge("maze", ROOT / "examples/judge/maze.txt") == [2, 12]


def test_a_plan_that_is_near_enough_is_a_success():
    cells = np.random.default_rng(2).integers(1, 40, (60, 2))
    level = {"map": "\n".join(["." * 40] * 40), "start": {"at": [0, 0]}, "item": [{"at": cell} for cell in cells]}
    for result in (
        tickpath.solve(level, within="100%"),
        tickpath.Level(level).solve(within="100%"),
        tickpath.Planner(level, within="100%").solve((0, 0), (0, 0)),
    ):
        assert (result.status, result.limit) == ("stopped", "within")
        assert result.lower_bound < result.ticks <= 2 * result.lower_bound
        assert repr(result).startswith("<Result: found a plan of") and tickpath.verify(level, result)
    for wrong in (5, 0.05, "5", "-1%"):
        with pytest.raises(tickpath.InputError, match="5%"):
            tickpath.solve("@!", within=wrong)


def test_any_plan_is_a_success():
    cells = np.random.default_rng(2).integers(1, 40, (60, 2))
    level = {"map": "\n".join(["." * 40] * 40), "start": {"at": [0, 0]}, "item": [{"at": cell} for cell in cells]}
    planner = pickle.loads(pickle.dumps(tickpath.Planner(level, any=True)))
    for result in (
        tickpath.solve(level, any=True),
        tickpath.Level(level).solve(any=True),
        planner.solve((0, 0), (0, 0)),
    ):
        assert (result.status, result.limit) == ("stopped", "within")
        assert result.lower_bound < result.ticks and tickpath.verify(level, result)
    assert tickpath.solve("@.!", any=True).status == "solved"


def test_limits_hold_while_a_body_is_built():
    level = {
        "map": "\n".join(["." * 100] * 5),
        "body": {"shape": "100x5", "turn": 1, "clearance": "arc"},
        "start": {"at": [0, 0]},
        "goal": {"at": [0, 0]},
    }
    assert tickpath.solve(level, time_limit=0).limit == "time"
    assert tickpath.solve(level, memory_limit=2 * 10**6).limit == "memory"
    with pytest.raises(tickpath.Stopped):
        tickpath.Level(level).ticks(time_limit=0)
    with pytest.raises(tickpath.Stopped):
        tickpath.Planner(level, time_limit=0)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (np.broadcast_to(0.0, (10**6, 10**6)), "1,000,000 cells along a side of the map is past the limit of 32,768"),
        (np.broadcast_to(0.0, (30_000, 30_000)), "900,000,000 cells in the map is past the limit of 268,435,456"),
        ([[0] * 30_000] * 30_000, "900,000,000 cells in the map"),
        ({"map": np.broadcast_to(0, (10**6, 10**6))}, "1,000,000 cells along a side of the map"),
        ({"map": "@", "goal": {"at": np.broadcast_to(0, (10**12, 2))}}, "cannot hold an array"),
    ],
    ids=["side", "cells", "list", "dict", "rule"],
)
def test_an_oversized_array_is_refused_before_it_is_copied(source, words):
    tracemalloc.start()
    try:
        with pytest.raises(tickpath.InputError, match=words):
            tickpath.Level(source)
        assert tracemalloc.get_traced_memory()[1] < 10**6
    finally:
        tracemalloc.stop()
