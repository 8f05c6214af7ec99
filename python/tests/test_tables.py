import datetime
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import tickpath

FLOOR = {"map": "@.....\n......", "units": {"cell": "1m", "tick": "1s"}}
PICKS = {"name": ["# 1", 'a, "b"', "c"], "x": [5, 1, 3], "y": [0, 1, 0], "dwell": [2, None, 4]}
KINDS = [dict, pd.DataFrame, pl.DataFrame]


def solve(table, **defaults):
    return tickpath.solve({**FLOOR, "item": [{"file": table, **defaults}]})


def collected(plan):
    return [name for step in plan.steps for name in step.collected]


@pytest.mark.parametrize("kind", KINDS)
def test_picks_mean_what_their_file_does(kind, tmp_path):
    (tmp_path / "picks.csv").write_text('name,x,y,dwell\n"# 1",5,0,2\n"a, ""b""",1,1,\nc,3,0,4\n')
    result = solve(kind(PICKS), dwell=7)
    assert result.to_json() == solve(tmp_path / "picks.csv", dwell=7).to_json()
    assert (result.ticks, collected(result)) == (7 + 13, ['a, "b"', "c", "# 1"])


@pytest.mark.parametrize(
    "dwell",
    [
        [3.0, np.nan],
        np.array([3, 0], dtype=np.uint8),
        np.ma.masked_equal([3, 9], 9),
        pd.array([3, None], dtype="Int64"),
        pd.array([3, None], dtype="Float32"),
        pd.array(["3 s", None], dtype="string"),
        pd.Categorical([3, None]),
        pd.to_timedelta(["3s", None]),
        np.array([3000, "NaT"], dtype="timedelta64[ms]"),
        pl.Series([datetime.timedelta(seconds=3), None]),
    ],
)
def test_any_type_of_column(dwell):
    assert solve({"x": [1.0, 2.0], "y": [0, 0], "dwell": dwell}).ticks == 2 + 3


@pytest.mark.parametrize("column", [np.float32([0.1]), pd.Series([0.1], dtype="float32"), pl.Series(np.float32([0.1]))])
def test_single_precision_is_read_as_it_prints(column):
    level = {"map": "@.", "units": {"tick": "100ms"}, "item": [{"file": {"x": [1], "y": [0], "dwell_s": column}}]}
    assert tickpath.solve(level).ticks == 1 + 1


def test_a_named_index_lists_and_truths():
    frame = pd.DataFrame({"name": [7.0, 8.0, 9.0], "at": [(1, 0), (4, 0), (5, 1)], "optional": [False, None, True]})
    frame["after"] = [["8"], [], None]
    for table in (frame.set_index("name"), frame.set_index("name", drop=False), frame.to_dict()):
        assert collected(solve(table)) == ["8", "7"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"x": [1, "far"], "y": [0, 0], "note": ["a\nb", ""]}, r'x: "far" is not a number\n --> item\[0\].file, row 1'),
        ({"x": [1, 2], "y": [None, 0]}, r"no y\n --> item\[0\].file, row 0"),
        ({"x": [1, 9], "y": [0, 0]}, r"row 1"),
        ({"x": [1], "y": [0], "dwel": [1]}, r'"dwel" may be meant as dwell\n --> item\[0\].file, the header'),
        ({"x": [1, 2], "y": [0]}, "'y' of .* has 1 rows"),
        ({"x": 1, "y": 0}, "a value for each row"),
        ({"x": [], "y": []}, "no items"),
        (pd.DataFrame([[1, 0]]), "which columns"),
    ],
)
def test_an_error_says_where(table, message):
    with pytest.raises(tickpath.InputError, match=message):
        solve(table)


def test_a_level_keeps_its_tables_as_they_were():
    frame = pd.DataFrame(PICKS)
    level = tickpath.Level({**FLOOR, "item": frame, "meta": {"file": {"by": "me"}}})
    frame["dwell"] = 100
    copy = pickle.loads(pickle.dumps(level))
    assert (level.ticks(), copy.ticks(), copy.meta) == (13, 13, {"file": {"by": "me"}})


def test_each_agent_has_its_own_table():
    def agent(row):
        return {"start": {"at": (0, row)}, "item": pd.DataFrame({"name": [f"p{row}"], "x": [3], "y": [row]})}

    first = tickpath.Fleet({"map": "....\n....\n....", "agent": [agent(0)]}, [agent(1)])
    result = pickle.loads(pickle.dumps(tickpath.Fleet(first, [agent(2)]))).solve()
    assert [collected(plan) for plan in result.agents.values()] == [["p0"], ["p1"], ["p2"]]


@pytest.mark.parametrize("kind", KINDS)
def test_points(kind):
    planner = tickpath.Planner(FLOOR, turn=5)
    cells = kind({"y": [0, 1], "x": [0, 4]})
    metres = kind({"id": ["a", "b"], "x_m": [0.5, 4.5], "y_m": [1.5, 0.5]})
    for points in (cells, metres):
        assert planner.matrix(points).tolist() == [[0, 5], [5, 0]]
        assert planner.ticks((1, 0), points).tolist() == [1, 4]
    assert planner.matrix(kind({"x": [0, 0], "y": [0, 0], "facing": ["south", None]}))[0, 1] == 5
    with pytest.raises(tickpath.InputError, match="no facing"):
        planner.solve((0, 0), kind({"x": [1], "y": [0], "facing": ["south"]}))
    planner.update(cells, wall=True)
    assert planner.is_wall((4, 1))


def test_columns_with_no_names_are_x_and_y():
    for dtype in (int, float):
        points = pd.DataFrame(np.array([[0, 0], [4, 1]], dtype=dtype))
        assert tickpath.Planner(FLOOR).matrix(points).tolist() == [[0, 5], [5, 0]]


def test_a_grid(tmp_path):
    trip = {"start": (0, 0), "goal": (2, 0)}
    rows = [[0, 1, 0], [0, None, 0]]

    def ticks(table, **keys):
        return tickpath.solve({"map": {"file": table}, **keys}, **trip).ticks

    assert ticks(pd.DataFrame(rows)) == ticks(pl.DataFrame(rows, orient="row")) == 4
    assert ticks(pd.DataFrame([[".", "#", "."], [".", ".", "."]])) == 4
    assert ticks({"a": [0], "b": [5], "c": [0]}, legend={5: 5}) == 6
    # A frame that is itself the map is an array.
    assert tickpath.solve(pd.DataFrame([[0, 255, 0], [0, 0, 0]]), **trip).ticks == 4
    with pytest.raises(tickpath.InputError, match=r"map.file, row 1"):
        ticks(pd.DataFrame([[0, 0, 0], [0, 0.5, 0]]))
    (tmp_path / "floor.csv").write_text("0,1,0\n0,0,0\n")
    with pytest.raises(tickpath.InputError, match="header=None"):
        ticks(pd.read_csv(tmp_path / "floor.csv"))


def test_columns_are_those_of_the_file(tmp_path):
    fleet = tickpath.Fleet(".....\n#.###", [{"name": "a", "start": {"at": (0, 0)}, "goal": {"at": (4, 0)}}])
    for result in (solve(PICKS), fleet.solve()):
        result.save(tmp_path / "route.csv")
        saved = pd.read_csv(tmp_path / "route.csv")
        for own in (result, pickle.loads(pickle.dumps(result))):
            frame = pd.DataFrame(own.columns())
            assert frame.columns.tolist() == saved.columns.tolist()
            assert frame.astype(object).fillna("").values.tolist() == saved.astype(object).fillna("").values.tolist()
            assert (frame.tick.dtype, frame.x_m.dtype) == (np.int64, np.float64)
            assert pl.DataFrame(own.columns()).shape == saved.shape
    assert tickpath.solve("@#!").columns()["tick"] == []
