"""Nav2's masks and lattices, picks from a spreadsheet, and what is written for the next tool."""

import csv
import json
import math
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest

import tickpath
from robot_examples import BLACK, WHITE, lattice, primitive, write_lattice, write_map

# The greys whose darkness is 20%, 60% and 80%.
DARK_20, DARK_60, DARK_80 = 204, 102, 51


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*words):
    return subprocess.run([sys.executable, "-m", "tickpath", *words], capture_output=True, text=True)


def ticks(level, **options):
    return tickpath.solve(level, **options).ticks


# Masks


@pytest.fixture
def corridor(tmp_path):
    """Ten cells of 10 cm in a row, from x = 1 m to 2 m. Its nine steps take 10 ticks each."""
    site = write_map(tmp_path / "site.yaml", np.full((1, 10), WHITE), 0.1, origin=(1, 0))
    body = {"forward": "1m/s"}
    trip = {"start": {"at": [0, 0], "facing": "east"}, "goal": {"at": [9, 0]}}
    return {"map": {"file": site}, "units": {"tick": "10ms"}, "body": body, **trip}


@pytest.mark.parametrize(
    ("greys", "resolution", "origin", "mode", "walls"),
    [
        # The pixel is x 0.25 to 0.5 and y 0.25 to 0.5: columns 2 to 4, and rows 2 to 4 from the bottom.
        ([[WHITE, BLACK], [WHITE, WHITE]], 0.25, (0, 0), "trinary", {(x, y) for x in (2, 3, 4) for y in (1, 2, 3)}),
        # A pixel of 2 cm, at x 0.32 to 0.34, takes the whole cell that it is in.
        ([[WHITE, BLACK]], 0.02, (0.3, 0.1), "trinary", {(3, 4)}),
        # Half off the map: x is -0.1 to 0.1, and so is y.
        ([[BLACK]], 0.2, (-0.1, -0.1), "trinary", {(0, 5)}),
        # From 100 is wall: not 80, and not unknown.
        ([[DARK_80, BLACK]], 0.1, (0.3, 0.3), "scale", {(4, 2)}),
        ([[128, BLACK]], 0.1, (0.3, 0.3), "trinary", {(4, 2)}),
    ],
)
def test_a_keepout_mask_walls_each_cell_that_it_overlaps(tmp_path, greys, resolution, origin, mode, walls):
    site = write_map(tmp_path / "site.yaml", np.full((6, 6), WHITE), 0.1)
    mask = write_map(tmp_path / "mask.yaml", greys, resolution, origin, mode)
    planner = tickpath.Planner({"map": {"file": site, "keepout": mask, "keepout_from": 100}})
    assert {(x, y) for x in range(6) for y in range(6) if planner.is_wall((x, y))} == walls


@pytest.mark.parametrize(
    ("grey", "keys", "slow_step"),
    [
        (DARK_60, {}, 25),  # 100 - 60 is 40% of 1 m/s.
        (DARK_80, {}, 50),
        (DARK_20, {}, 13),  # 12.5 ticks
        (DARK_20, {"type": 1, "base": 10, "multiplier": 0.5}, 50),  # 20%
        (DARK_20, {"type": 2, "base": 0.05, "multiplier": 0.01}, 40),  # 0.25 m/s
    ],
)
def test_a_speed_mask_slows_the_steps_that_end_on_it(tmp_path, corridor, grey, keys, slow_step):
    # The second pixel is x 1.25 to 1.5, so it overlaps the cells 2, 3 and 4.
    mask = write_map(tmp_path / "mask.yaml", [[WHITE, grey]], 0.25, (1, -0.1), "scale")
    corridor["map"]["speed"] = {"file": mask, **keys}
    assert ticks(corridor) == 3 * slow_step + 6 * 10


@pytest.mark.parametrize(
    ("grey", "keys"),
    [
        (WHITE, {"type": 1, "base": 50, "multiplier": 1}),  # A value of 0 is no limit.
        (BLACK, {}),  # Nor is a limit of 0,
        (DARK_60, {"type": 1, "base": 50, "multiplier": 1}),  # of 110%,
        (DARK_60, {"type": 2, "base": 0.5, "multiplier": -0.01}),  # or of -0.1 m/s.
    ],
)
def test_a_speed_mask_that_limits_nothing_is_refused(tmp_path, corridor, grey, keys):
    mask = write_map(tmp_path / "mask.yaml", [[WHITE, grey]], 0.25, (1, -0.1), "scale")
    with pytest.raises(tickpath.InputError, match="limits no cell"):
        ticks(corridor, speed_mask={"file": mask, **keys})


def test_scale_mode_interpolates_between_the_thresholds(tmp_path, corridor):
    mask = tmp_path / "mask.yaml"
    write_map(mask, [[DARK_60]], 1, (1, 0), "scale")
    mask.write_text(mask.read_text().replace("thresh: 1.0", "thresh: 0.7").replace("thresh: 0.0", "thresh: 0.2"))
    # (0.6 - 0.2) / (0.7 - 0.2) is 80, which leaves 20% of the speed.
    assert ticks(corridor, speed_mask=mask) == 9 * 50


def test_any_covered_cell_counts_and_a_percentage_is_of_its_speed(tmp_path, corridor):
    mask = write_map(tmp_path / "mask.yaml", [[DARK_60]], 0.1, (1.4, 0), "scale")
    corridor["body"] = {"shape": "3x1", "forward": "0.5m/s"}
    # Of seven steps, three end with the body on cell 4, at 40% of 0.5 m/s.
    assert ticks(corridor, speed_mask={"file": mask}) == 3 * 50 + 4 * 20


@pytest.mark.parametrize("keyword", ["keepout", "speed_mask"])
def test_a_mask_that_misses_the_map_is_refused(tmp_path, corridor, keyword):
    mask = write_map(tmp_path / "mask.yaml", [[BLACK]], 0.1, (50, 50))
    with pytest.raises(tickpath.InputError, match=r"miss|overlap|outside"):
        tickpath.solve(corridor, **{keyword: mask})


def test_a_mask_needs_a_ros_map(tmp_path):
    mask = write_map(tmp_path / "mask.yaml", [[BLACK]], 0.1)
    with pytest.raises(tickpath.InputError, match="ROS"):
        tickpath.solve("@.!", keepout=mask)


# Lattices


@pytest.fixture
def drive(tmp_path):
    """Makes a trip from the cell [10, 10], which is (1.05, 1.05) in metres, facing east."""
    site = write_map(tmp_path / "site.yaml", np.full((21, 21), WHITE), 0.1)

    def level(goal, facing="east", content=None, zone=(), **body):
        content = content or lattice(0.1, 0.4, spins=True, sidesteps=True)
        outline = {} if body.keys() & {"radius", "footprint"} else {"shape": "0.3m x 0.1m"}
        gears = {"forward": "1m/s", "sideways": False, "turn": False}
        return {
            "map": {"file": site},
            "units": {"tick": "10ms"},
            "body": {"lattice": write_lattice(tmp_path / "lattice.json", content)} | gears | outline | body,
            "start": {"at": {"metres": [1.05, 1.05]}, "facing": "east"},
            "goal": {"at": goal, "cover": "center", "facing": facing},
            "zone": list(zone),
        }

    return level


def only(*primitives):
    """A lattice of 16 headings with these primitives alone."""
    content = lattice(0.1, 0.4)
    content["primitives"] = [{"trajectory_id": index, **each} for index, each in enumerate(primitives)]
    content["lattice_metadata"]["number_of_trajectories"] = len(primitives)
    return content


AHEAD = primitive(0, 0, [(0.1, 0, 0)])
# From east to north, by two chords of 0.5 m that end 0.7 m on and 0.7 m to the left.
LEFT = primitive(0, 4, [(0.4, 0.3, math.pi / 4), (0.7, 0.7, math.pi / 2)])
# The same from west to south.
LEFT_FROM_WEST = primitive(8, 12, [(-0.4, -0.3, 5 * math.pi / 4), (-0.7, -0.7, 3 * math.pi / 2)])


@pytest.mark.parametrize(
    ("goal", "facing", "body", "expected", "actions"),
    [
        ([15, 10], "east", {}, 50, {"forward"}),
        ([15, 10], "east", {"forward": "0.3m/s"}, 5 * 34, {"forward"}),
        ([8, 10], "east", {"backward": "0.25m/s"}, 80, {"backward"}),
        ([10, 8], "east", {"sideways": "0.5m/s"}, 40, {"sideways-left"}),
        ([10, 11], "east", {"sideways": "0.5m/s"}, 20, {"sideways-right"}),
        # At 100 ticks for 90 degrees, 26.57 degrees take 29.5 and 18.43 take 20.5. A quarter has two of each.
        ([10, 10], "north", {"turn": "90deg/s"}, 2 * (30 + 21), {"turn-left"}),
        ([10, 10], "-30deg", {"turn": "1s"}, 30, {"turn-right"}),
        ([10, 10], "0.75rad", {"turn": "1s"}, 30 + 21, {"turn-left"}),  # 43 degrees: the nearest is 45.
    ],
)
def test_each_kind_of_primitive_has_its_own_speed(drive, goal, facing, body, expected, actions):
    result = tickpath.solve(drive(goal, facing, **body))
    assert (result.ticks, {step.action for step in result.steps}) == (expected, actions)


def test_a_primitive_whose_speed_is_false_is_left_out(drive):
    sidestep = primitive(0, 0, [(0, 0.1, 0)])
    spin = primitive(0, 4, [(0, 0, math.pi / 2)])
    content = only(AHEAD, sidestep, spin)
    assert ticks(drive([10, 9], content=content)) is None
    assert ticks(drive([10, 10], "north", content)) is None
    assert ticks(drive([10, 9], "north", content, sideways="1m/s", turn="1s")) == 10 + 100


def test_a_primitive_lasts_the_length_along_its_poses(drive):
    # The two chords make 1 m. The straight line is 0.99 m, and the stated length is not read.
    result = tickpath.solve(drive([17, 3], "north", only({**LEFT, "trajectory_length": 5.0})))
    (step,) = result.steps
    assert (step.action, step.tick, step.facing) == ("forward-left", 100, "north")
    assert (*step.center_m, step.yaw, result.metres) == pytest.approx((1.75, 1.75, math.pi / 2, 1), abs=1e-4)


def test_backing_drives_the_opposite_heading_tail_first(drive):
    # The tail goes west and ends pointing south, so the nose ends pointing north.
    content = only(AHEAD, LEFT_FROM_WEST)
    assert ticks(drive([3, 17], "north", content, backward="0.5m/s")) == 200
    assert ticks(drive([3, 17], "north", content)) is None


@pytest.mark.parametrize(("wall", "expected"), [([12, 8], None), ([14, 7], None), ([15, 10], 100), ([11, 4], 100)])
def test_a_primitive_clears_its_whole_way(drive, wall, expected):
    # The middle of [12, 8] is 4 cm from the first chord, far from any pose. [14, 7] is under the first pose.
    level = drive([17, 3], "north", only(LEFT), [{"at": wall, "wall": True}], radius=0.04, straights=False)
    assert ticks(level) == expected


@pytest.mark.parametrize(
    ("outline", "wall", "is_clear"),
    [
        # The row above begins 5 cm to the left of the point, and the next one 15 cm.
        ({"shape": "0.3m x 0.1m"}, [13, 9], True),
        ({"shape": "0.3m x 0.11m"}, [13, 9], False),
        ({"shape": "0.3m x 0.1m", "margin": "1cm"}, [13, 9], False),
        ({"radius": 0.14}, [13, 8], True),
        ({"radius": "16cm"}, [13, 8], False),
        ({"radius": 0.14, "margin": "2cm"}, [13, 8], False),
        # Nav2's y is to the left, which is up the map when facing east.
        ({"footprint": [[0.04, -0.04], [0, 0.2], [-0.04, -0.04]]}, [13, 8], False),
        ({"footprint": [[0.04, -0.04], [0, 0.2], [-0.04, -0.04]]}, [13, 11], True),
    ],
)
def test_a_footprint_takes_each_cell_that_it_overlaps(drive, outline, wall, is_clear):
    level = drive([16, 10], "east", only(AHEAD), [{"at": wall, "wall": True}], **outline)
    assert ticks(level) == (60 if is_clear else None)


def test_the_centre_is_the_point_that_follows_the_primitives(drive):
    forks_ahead = [[-0.04, -0.04], [0.44, -0.04], [0.44, 0.04], [-0.04, 0.04]]
    result = tickpath.solve(drive([13, 10], footprint=forks_ahead))
    assert result.ticks == 30
    assert (*result.start.center_m, *result.steps[-1].center_m) == pytest.approx((1.05, 1.05, 1.35, 1.05))


def test_a_pace_measures_along_the_curve(drive):
    # The curve is 10 cells long and its ends are 9.9 cells apart, at 20 ticks a cell.
    zones = [{"at": [17, 3], "pace": "0.5m/s"}]
    assert ticks(drive([17, 3], "north", only(LEFT), zones)) == 200
    assert ticks(drive([17, 3], "north", only(LEFT), zones, sweeps_zones=False)) == 198


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"content": only(primitive(0, 0, [(0.13, 0, 0)]))}, "cell|grid"),
        ({"content": only({**AHEAD, "end_angle_index": 16})}, "16"),
        ({"content": only(primitive(0, 0, [(0.1, 0, 0)] * 1001))}, "1,?000"),
        ({"footprint": [[0, 0], [1, 0]]}, "footprint"),
        ({"footprint": [[math.cos(i / 11) / 4, math.sin(i / 11) / 4] for i in range(65)]}, "64"),
        ({"radius": 0.1, "shape": "0.3m x 0.1m"}, "radius"),
        ({"diagonal": 1}, "diagonal"),
    ],
)
def test_a_wrong_vehicle_is_refused(drive, keys, words):
    with pytest.raises(tickpath.InputError, match=words):
        tickpath.solve(drive([15, 10], **keys))


def test_a_lattice_brings_its_own_cells(drive):
    level = drive([15, 10], content=lattice(0.05, 0.4))
    assert "resolution 0.05 m a cell" in tickpath.Level(level).info()
    with pytest.raises(tickpath.InputError, match="resolution"):
        tickpath.solve(level, cell="10cm")


def test_a_pickled_level_takes_another_size_of_cell(tmp_path):
    site = write_map(tmp_path / "site.yaml", np.full((4, 10), WHITE), 0.1)
    # One pixel of 5 cm, which is less than a cell of the map.
    mask = write_map(tmp_path / "mask.yaml", [[0]], 0.05, (0.5, 0))
    level = pickle.loads(pickle.dumps(tickpath.Level(site, keepout=mask)))
    planner = tickpath.Planner(level, cell="5cm")
    assert [planner.is_wall((x, 7)) for x in (9, 10, 11)] == [False, True, False]
    planner.update((10, 6), wall=True)
    planner = pickle.loads(pickle.dumps(planner))
    result = planner.solve("0.025m,0.025m", "0.975m,0.025m")
    assert result.ticks == 19 + 4
    assert planner.verify(result)


# Picks


def picking(tmp_path, text, **defaults):
    """A row of ten cells of 1 m, from its left end, with a step and a tick of 1 s."""
    picks = tmp_path / "picks.csv"
    picks.write_bytes(text.encode())
    return {
        "map": "@....*....",
        "legend": {"*": "floor"},
        "units": {"cell": "1m", "tick": "1s"},
        "item": [{"file": str(picks), **defaults}],
    }


@pytest.mark.parametrize(
    ("text", "defaults", "expected"),
    [
        ("x,y\n3,0\n7,0\n", {}, 7),
        ("x_m,y_m\n3.9,0.5\n", {}, 3),
        ("at,dwell\n*,2\n", {}, 5 + 2),
        ("x,y,dwell_s\n3,0,1.5\n", {}, 3 + 2),
        ("x,y,dwell\n3,0,1min\n", {}, 3 + 60),
        ("x,y,dwell\n3,0,\n7,0,1\n", {"dwell": 10}, 7 + 10 + 1),
        ("x,y,reach\n7,0,2\n", {}, 5),
        ("x,y,optional\n3,0,FALSE\n7,0,TRUE\n", {}, 3),
        ("name,x,y,after\na,2,0,b;c\nb,4,0,\nc,6,0,\n", {}, 6 + 4),
        # As a spreadsheet saves it: a byte-order mark, CRLF, quotes and an empty last row.
        ('\ufeffname,x,y,after\r\n"a",2,0,"b, c"\r\nb,4,0,\r\nc,6,0,\r\n,,,\r\n', {}, 6 + 4),
    ],
)
def test_picks_are_items(tmp_path, text, defaults, expected):
    assert ticks(picking(tmp_path, text, **defaults)) == expected


def test_a_pick_has_a_pose(tmp_path):
    level = picking(tmp_path, "x,y,cover,facing\n7,0,center,east\n")
    assert ticks(level, body="3x1") == 6  # Its nose is there after 5.
    assert ticks(picking(tmp_path, "x,y,facing\n7,0,west\n"), turn=3) == 7 + 2 * 3


def test_another_column_is_passed_over(tmp_path):
    assert ticks(picking(tmp_path, "x,y,weight\n3,0,12\n")) == 3


@pytest.mark.parametrize("text", ["name,x\na,3\n", "x,y\n3,north\n", "x,y\n30,0\n", "x,y,dwell\n3,0,5kg\n"])
def test_a_wrong_pick_names_its_file(tmp_path, text):
    with pytest.raises(tickpath.InputError, match=r"picks\.csv"):
        tickpath.solve(picking(tmp_path, text))


# Output

# East by a cell of 0.5 m in 0.5 s, a pick of 1 s, a left turn of 2 s, and north by a cell.
CORNER = {
    "map": "#!\n@.",
    "units": {"cell": "0.5m", "tick": "0.1s"},
    "body": {"forward": "1m/s", "turn": "2s"},
    "start": {"facing": "east"},
    "item": [{"name": "box", "at": [1, 1], "dwell": "1s", "facing": "east"}],
}


def test_a_result_says_seconds_metres_and_yaw():
    result = tickpath.solve(CORNER)
    assert (result.ticks, result.seconds, result.metres) == (40, 4, 1)
    assert repr(result).endswith(": 4 s, 1 m>")
    assert [step.seconds for step in result.steps] == [0.5, 1.5, 3.5, 4]
    written = json.loads(result.to_json())
    assert (written["seconds"], written["metres"]) == (4, 1)
    assert [step["yaw"] for step in written["steps"]] == pytest.approx([0, 0, math.pi / 2, math.pi / 2], abs=1e-4)
    assert [step["center_m"] for step in written["steps"]] == [[0.75, 0.25]] * 3 + [[0.75, 0.75]]
    assert tickpath.verify(CORNER, written)


def test_a_level_with_no_units_says_none_of_them():
    result = tickpath.solve("@.!")
    assert (result.seconds, result.metres, result.steps[0].yaw) == (None, None, None)
    assert not re.search("seconds|metres|yaw", result.to_json())


def test_a_csv_has_the_start_and_each_step(tmp_path):
    tickpath.solve(CORNER).save("route.csv")
    header, *rows = csv.reader((tmp_path / "route.csv").read_text().splitlines())
    assert ",".join(header) == "step,action,item,tick,seconds,x,y,facing,x_m,y_m,yaw,collected"
    column = dict(zip(header, zip(*rows, strict=True), strict=True))
    assert column["action"][1:] == ("east", "collect", "turn-left", "north")
    assert column["item"] == column["collected"] == ("", "", "box", "", "")
    assert column["facing"] == ("east", "east", "east", "north", "north")
    numbers = {
        "step": [0, 1, 2, 3, 4],
        "tick": [0, 5, 15, 35, 40],
        "seconds": [0, 0.5, 1.5, 3.5, 4],
        "x": [0, 1, 1, 1, 1],
        "y": [1, 1, 1, 1, 0],
        "x_m": [0.25, 0.75, 0.75, 0.75, 0.75],
        "y_m": [0.25, 0.25, 0.25, 0.25, 0.75],
        "yaw": [0, 0, 0, math.pi / 2, math.pi / 2],
    }
    for name, expected in numbers.items():
        assert list(map(float, column[name])) == pytest.approx(expected, abs=1e-4), name


def poses_of_path(text):
    """The x, y and yaw of each pose of a `nav_msgs/Path`."""
    poses = []
    for pose in text.split("position:")[1:]:
        position, orientation = (
            {key: float(value) for key, value in re.findall(r"\b([xyzw]): ([-+.\de]+)", part)}
            for part in pose.split("orientation:")
        )
        assert math.hypot(*orientation.values()) == pytest.approx(1, abs=1e-4)
        poses.append((position["x"], position["y"], 2 * math.atan2(orientation["z"], orientation["w"])))
    return np.array(poses)


def test_a_path_has_the_poses_along_a_primitive(tmp_path, drive):
    tickpath.solve(drive([17, 3], "north", only(LEFT))).save("route.yaml")
    text = (tmp_path / "route.yaml").read_text()
    assert "frame_id: map" in text
    expected = [(1.05, 1.05, 0), (1.45, 1.35, math.pi / 4), (1.75, 1.75, math.pi / 2)]
    assert poses_of_path(text) == pytest.approx(np.array(expected), abs=1e-4)


def test_a_path_that_backs_keeps_the_yaw_of_the_nose(tmp_path, drive):
    tickpath.solve(drive([3, 17], "north", only(AHEAD, LEFT_FROM_WEST), backward="1m/s")).save("route.yaml")
    expected = [(1.05, 1.05, 0), (0.65, 0.75, math.pi / 4), (0.35, 0.35, math.pi / 2)]
    assert poses_of_path((tmp_path / "route.yaml").read_text()) == pytest.approx(np.array(expected), abs=1e-4)


def test_flags_take_units_and_masks(tmp_path, corridor):
    write_map(tmp_path / "mask.yaml", [[DARK_60]], 1, (1, 0), "scale")
    trip = ["--start", "1.05m,0.05m", "--goal", "1.95m,0.05m", "--facing", "180deg", "--backward", "2m/s"]
    limits = ["--forward", "1m/s", "--speed-mask", "mask.yaml", "--tick-length", "1ms"]
    done = command("solve", "site.yaml", *trip, *limits, "--json")
    # It backs 0.9 m, at 40% of its backward speed.
    assert (json.loads(done.stdout)["ticks"], json.loads(done.stdout)["seconds"]) == (1125, 1.125)


def test_the_output_never_replaces_an_input(tmp_path, corridor):
    before = (tmp_path / "site.yaml").read_text()
    done = command("solve", "site.yaml", "--start", "0,0", "--goal", "9,0", "--step", "1m/s", "-o", "site.yaml")
    assert (done.returncode, (tmp_path / "site.yaml").read_text()) == (2, before)


def test_a_body_of_an_odd_and_an_even_side_is_advised_to_grow(tmp_path):
    write_map(tmp_path / "site.yaml", np.full((40, 40), WHITE), 0.05)
    done = command("solve", "site.yaml", "--start", "1m,1m", "--goal", "1m,1m", "--body", "28x19", "--turn", "1")
    assert "28x20" in done.stderr
