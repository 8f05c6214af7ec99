"""Quantities and places in real units. Each expected value is worked out in the comment beside it."""

import numpy as np
import pytest
from PIL import Image

import tickpath
from robot_examples import WHITE, write_map

TEN_CM = {"cell": "10cm", "tick": "10ms"}


def floor(width, height):
    return "\n".join(["." * width] * height)


def trip(body, goal, **tables):
    """From [5, 5], facing east, on an open floor of 10 cm cells with ticks of 10 ms."""
    start = {"at": [5, 5], "facing": "east"}
    return {"map": floor(11, 11), "units": TEN_CM, "body": body, "start": start, "goal": goal, **tables}


def ticks(level, **options):
    return tickpath.solve(level, **options).ticks


def box(low, high):
    return {"from": {"metres": low}, "to": {"metres": high}}


@pytest.mark.parametrize(
    ("cell", "body", "cells"),
    [
        (0.1, {"shape": "1.2m x 0.8m"}, (12, 8)),
        (0.1, {"shape": "120cm x 800mm"}, (12, 8)),
        (0.03, {"shape": "0.9m x 0.3m"}, (30, 10)),  # In floats, 0.9 / 0.03 is just above 30.
        (0.1, {"shape": "1.21m x 0.81m"}, (13, 9)),  # Both are odd.
        (0.1, {"shape": "1.21m x 0.8m"}, (14, 8)),  # 13 by 8, and the odd side grows.
        (0.1, {"shape": "1.2m x 0.7m"}, (12, 8)),
        (0.1, {"shape": "1.21m x 0.8m", "turn": 1, "pivot": "any"}, (13, 8)),
        (0.1, {"shape": "4ft x 35in"}, (13, 9)),  # 1.2192 m by 0.889 m
        (0.1, {"shape": "1.2m x 0.8m", "margin": "10cm"}, (14, 10)),
        (0.1, {"shape": "1.2m x 0.8m", "margin": 2}, (16, 12)),
        (0.1, {"shape": "1.15m x 0.75m", "margin": "2cm"}, (12, 8)),  # 1.19 m by 0.79 m: the margin comes first.
    ],
)
def test_a_shape_is_rounded_up(cell, body, cells):
    side = 32
    level = {"map": floor(side, side), "units": {"cell": f"{cell}m"}, "body": body}
    # In the top-left corner, the centre is half the length from the left and half the width from the top.
    x, y = tickpath.solve(level, start=(0, 0), goal=(0, 0)).start.center_m
    assert (2 * x / cell, 2 * (side - y / cell)) == pytest.approx(cells)


@pytest.mark.parametrize(
    ("body", "goal", "expected"),
    [
        ({"step": "1m/s"}, {"at": [8, 5]}, 30),  # A cell takes 0.1 s.
        ({"step": "1.5m/s"}, {"at": [8, 5]}, 21),  # 6.67 ticks a cell become 7.
        ({"step": "3.6km/h"}, {"at": [8, 5]}, 30),  # 1 m/s
        ({"step": "30m/min"}, {"at": [8, 5]}, 60),  # 0.5 m/s
        ({"step": "1ft/s"}, {"at": [8, 5]}, 99),  # 0.1 / 0.3048 s is 32.8 ticks.
        ({"step": "0.07s"}, {"at": [8, 5]}, 21),  # In floats, 0.07 / 0.01 is just above 7.
        ({"forward": "1m/s", "backward": "25cm/s"}, {"at": [3, 5]}, 80),
        ({"forward": "1m/s", "sideways": "0.5m/s"}, {"at": [6, 3]}, 50),  # 10 + 2 * 20
        ({"forward": "1m/s"}, {"at": [4, 5]}, None),  # `step` is now false, so it cannot back.
        ({"forward": "1m/s", "step": 3}, {"at": [4, 5]}, 3),
        ({"step": "1m/s", "diagonal": "1m/s"}, {"at": [7, 7]}, 30),  # 14.14 ticks become 15, twice.
        ({"turn": "2s"}, {"facing": "north"}, 200),
        ({"turn": "45deg/s"}, {"facing": "west"}, 400),
        ({"turn": "0.8rad/s"}, {"facing": "south"}, 197),  # 1.5708 / 0.8 is 1.9635 s.
        ({"turn": "1s"}, {"facing": "90deg"}, 100),
        ({"step": False, "move": [{"name": "hop", "by": [2, 0], "ticks": "0.255s"}]}, {"at": [7, 5]}, 26),
    ],
)
def test_speeds_and_times_become_ticks(body, goal, expected):
    assert ticks(trip(body, goal)) == expected


def test_a_real_square_cannot_turn_in_a_room_of_its_own_size():
    body = {"shape": "0.4m x 0.4m", "turn": "1s"}
    room = {"map": "....\n" * 4, "units": TEN_CM, "start": {"at": [0, 0]}, "goal": {"facing": "north"}}
    assert ticks({**room, "body": body}) is None
    assert ticks({**room, "body": {**body, "clearance": "box"}}) == 100


def test_a_bare_speed_beside_real_ones_needs_a_stated_tick():
    level = trip({"forward": 1, "backward": "0.25m/s"}, {"at": [7, 5]}, units={"cell": "10cm"})
    with pytest.raises(tickpath.InputError, match="1m/s"):
        ticks(level)
    assert ticks(level, tick_length="10ms") == 2


def test_a_time_needs_no_cell_size():
    level = {"map": "@.!", "units": {"tick": "1s"}, "item": [{"at": [1, 0], "dwell": "1.01min"}]}
    assert ticks(level) == 2 + 61  # 60.6 s


def test_the_default_tick_is_fine_enough_for_the_speed():
    # At 3 m/s a cell takes 33.33 ms. Ticks of 1 ms make that 34, and ticks of 0.5 ms make it 33.5.
    level = trip({"step": "3m/s"}, {"at": [6, 5]}, units={"cell": "10cm"})
    assert tickpath.solve(level).seconds == 0.0335
    assert ticks(level, tick_length="1ms") == 34


@pytest.mark.parametrize(
    ("gate", "start_tick", "expected"),
    [
        ({"closed": {"from": 0, "to": "2.005s"}}, 0, 202),  # Shut until tick 201.
        ({"closed": {"from": "25ms"}}, 0, None),  # Shut from tick 2, which is when the body would arrive.
        ({"closed": {"from": "30ms"}}, 0, 2),
        ({"closed": {"from": 0, "to": "2s"}}, "1.5s", 51),  # From tick 150 to 201.
        ({"closed": {"from": 0, "to": "0.5s"}, "period": "1s", "phase": "1.2s"}, 0, 31),  # 31 + 120 is 51 past 100.
    ],
)
def test_a_gate_stays_shut_for_longer(gate, start_tick, expected):
    level = {"map": "@.!", "units": TEN_CM, "start": {"tick": start_tick}, "gate": [{"at": "!", **gate}]}
    assert ticks(level) == expected


def test_reach_is_rounded_down():
    level = {"map": "@......", "units": TEN_CM, "item": [{"at": [6, 0], "reach": "29cm"}]}
    assert ticks(level) == 6 - 2


def walls_of(level):
    planner = tickpath.Planner(level)
    return {(x, y) for x in range(6) for y in range(5) if planner.is_wall((x, y))}


def items_of(level, place):
    result = tickpath.solve({**level, "item": [{"name": "p", "at": place, "each": True}]}, start=(5, 0))
    names = [name for step in [result.start, *result.steps] for name in step.collected]
    return {tuple(map(int, name.removeprefix("p@").split(","))) for name in names}


def block(columns, rows):
    return {(x, y) for x in columns for y in rows}


# The floor is 6 by 5 cells of 1 m, so row r lies between y = 4 - r and y = 5 - r.
@pytest.mark.parametrize(
    ("place", "overlapped", "middles"),
    [
        ({"metres": [2.2, 0.9]}, {(2, 4)}, {(2, 4)}),
        # Cells that only touch its edge are not overlapped.
        (box([1, 1], [3, 2]), block([1, 2], [3]), block([1, 2], [3])),
        # The middles inside have x of 1.5 or 2.5, and y of 1.5.
        (box([0.9, 0.6], [3.1, 2.4]), block(range(4), [2, 3, 4]), block([1, 2], [3])),
        # Below x + y = 2.4 are the corners whose x + y is 0, 1 or 2, and the middles whose x + y is 1 or 2.
        (
            {"polygon": [[0, 0], [2.4, 0], [0, 2.4]], "unit": "m"},
            {(0, 4), (1, 4), (2, 4), (0, 3), (1, 3), (0, 2)},
            {(0, 4), (1, 4), (0, 3)},
        ),
        # A U, whose notch is the cell [1, 3] exactly.
        (
            {
                "polygon": [[0, 0], [300, 0], [300, 200], [200, 200], [200, 100], [100, 100], [100, 200], [0, 200]],
                "unit": "cm",
            },
            block(range(3), [3, 4]) - {(1, 3)},
            block(range(3), [3, 4]) - {(1, 3)},
        ),
    ],
)
def test_a_zone_takes_what_it_overlaps_and_an_item_the_middles(place, overlapped, middles):
    level = {"map": floor(6, 5), "units": {"cell": "1m"}}
    assert walls_of({**level, "zone": [{"at": place, "wall": True}]}) == overlapped
    assert items_of(level, place) == middles


def test_the_edges_of_a_zone_are_exact():
    # In floats, 0.3 / 0.1 is just below 3, which would take in the column and the row before.
    zone = {"at": box([0.3, 0.3], [0.4, 0.4]), "wall": True}
    assert walls_of({"map": floor(6, 5), "units": TEN_CM, "zone": [zone]}) == {(3, 1)}


def test_a_gate_takes_what_it_overlaps():
    # It reaches 1 cm into the middle cell of the corridor, and holds no cell's middle.
    gate = {"at": box([0.1, 0], [0.11, 0.01]), "closed": {"from": 0, "to": 9}}
    assert ticks({"map": "@.!", "units": TEN_CM, "gate": [gate]}) == 11


def test_metres_count_from_the_origin_of_a_ros_map(tmp_path):
    site = write_map(tmp_path / "site.yaml", np.full((5, 6), WHITE), 0.5, origin=(-1, 2))
    # From the origin, x is 1 to 2 m and y is 0 to 0.5 m: columns 2 and 3 of the bottom row.
    zone = {"at": box([0, 2], [1, 2.5]), "wall": True}
    assert walls_of({"map": {"file": site}, "zone": [zone]}) == {(2, 4), (3, 4)}


@pytest.mark.parametrize(("distance", "cells"), [(1, 1), (2, 2), ("10cm", 1), ("11cm", 2)])
def test_near_walls_counts_diagonals_and_the_edge(distance, cells):
    side = 13
    board = np.zeros((side, side))
    board[6, 6] = 1
    planner = tickpath.Planner(
        {"map": board, "units": TEN_CM, "zone": [{"at": {"near_walls": distance}, "wall": True}]}, origin="top"
    )
    everywhere = block(range(side), range(side))
    inland = block(range(cells, side - cells), range(cells, side - cells))
    by_the_pillar = block(range(6 - cells, 7 + cells), range(6 - cells, 7 + cells))
    assert {cell for cell in everywhere if not planner.is_wall(cell)} == inland - by_the_pillar


def test_near_walls_passes_over_the_walls_of_zones():
    zones = [{"at": [5, 4], "wall": True}, {"at": {"near_walls": 1}, "cost": 9}]
    assert ticks(trip({}, {"at": [8, 5]}, zone=zones)) == 3


def test_a_cost_near_walls_keeps_the_route_in_the_middle():
    # Along the edge it is 6 * 5. By the middle row: one step down, five on the cheap floor, one more, and one up.
    level = {"map": "@.....!\n.......\n.......", "zone": [{"at": {"near_walls": 1}, "cost": 5}]}
    assert ticks(level) == 5 + 5 * 1 + 5 + 5


def test_a_pace_in_metres_a_second():
    # Two of the three steps end in the zone, where a cell takes 0.1 / 0.3 s, or 33.3 ticks.
    zone = {"at": box([0.6, 0], [0.8, 1.1]), "pace": "0.3m/s"}
    assert ticks(trip({"step": "1m/s"}, {"at": [8, 5]}, zone=[zone])) == 34 + 34 + 10


def test_keywords_take_units():
    # A body of 4 by 2 cells drives 1 m east, turns left in 2 s, and drives 0.5 m north.
    level = {"map": floor(30, 20), "goal": {"at": box([1.9, 1.5], [2, 1.6]), "cover": "center"}}
    body = {"body": "0.3m x 0.1m", "margin": "5cm", "forward": "0.5m/s", "turn": "45deg/s"}
    result = tickpath.solve(level, cell="10cm", tick_length="0.1s", start="0.9m,1m", facing="0deg", **body)
    assert (result.ticks, result.seconds, result.metres) == (50, pytest.approx(5), pytest.approx(1.5))


def test_a_planner_takes_units():
    gate = {"at": [2, 0], "closed": {"from": 0, "to": "6s"}}
    planner = tickpath.Planner({"map": "...", "units": {"cell": "1m", "tick": "1s"}, "gate": [gate]})
    result = planner.solve("0.5m,0.5m", "2.5m,0.5m", facing="90deg", tick="3s")
    assert (result.start.facing, result.start.tick, result.ticks) == ("north", 3, 7 - 3)
    assert planner.field("0.5m,0.5m", tick="3s").tolist() == [[0, 1, 4]]
    assert planner.matrix(["0.5m,0.5m", "1.5m,0.5m"], tick="3s").tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ({"body": {"forward": "1m"}}, "speed"),
        ({"body": {"forward": "1furlong/s"}}, "furlong"),
        ({"body": {"forward": "0m/s"}}, "0m/s"),
        ({"body": {"forward": "-1m/s"}}, "-1m/s"),
        ({"body": {"forward": "1." + "0" * 40 + "m/s"}}, "40"),
        ({"body": {"turn": "1m/s"}}, "1m/s"),
        ({"body": {"shape": "1s x 2s"}}, "length"),
        ({"body": {"margin": "10cm"}}, "shape"),
        ({"body": {"forward": "1m/s"}, "units": {}}, "cell"),
        ({"units": {"cell": "1s"}}, "length"),
        ({"units": {"tick": "1m"}}, "time"),
        ({"item": [{"at": [1, 0], "dwell": "5m"}]}, "time"),
        ({"start": {"tick": "15ms"}}, "whole"),
        ({"start": {"facing": "45deg"}}, "45deg"),
        ({"gate": [{"at": "!", "closed": {"from": 0, "to": 0}, "period": "25ms"}]}, "whole"),
        ({"gate": [{"at": "!", "closed": {"from": 0, "to": 0}, "phase": "25ms"}]}, "whole"),
        ({"zone": [{"at": {"polygon": [[0, 0], [1, 0], [0, 1]]}, "cost": 2}]}, "unit"),
    ],
)
def test_a_wrong_quantity_is_refused(tables, words):
    with pytest.raises(tickpath.InputError, match=words):
        tickpath.solve({"map": "@.!", "units": TEN_CM, **tables})


def test_a_piece_that_cannot_go_sideways_may_go_diagonally():
    assert ticks(trip({"sideways": False, "diagonal": 1}, {"at": [6, 6]})) == 1


def test_an_array_with_a_scale_says_which_way_up_it_is():
    # An OccupancyGrid, whose data begins with the bottom row. A wall stands at x = 2 m, from y = 0 to 3 m.
    grid = np.array([[0, 0, 100, 0, 0]] * 3 + [[0] * 5], dtype=np.int8)
    trip = {"unknown": "wall", "cell": "1m", "start": "0.5m,0.5m", "goal": "4.5m,0.5m"}
    for source in (grid, tickpath.Level(grid, unknown="wall")):
        with pytest.raises(tickpath.InputError, match='origin="bottom"'):
            tickpath.solve(source, cell="1m", start=(0, 0), goal=(4, 0))
    with pytest.raises(tickpath.InputError, match="origin="):
        tickpath.solve({"map": grid, "units": {"cell": "1m"}}, start=(0, 0), goal=(4, 0))
    assert tickpath.solve(grid, origin="bottom", **trip).ticks == 10
    assert tickpath.solve(grid, origin="top", **trip).ticks == 4
    assert tickpath.solve(grid, costs=np.where(grid, 1, [[1], [1], [1], [2]]), origin="bottom", **trip).ticks == 10 + 3
    moved = tickpath.solve(grid, origin=(-2, 10), cell="1m", start="-1.5m,10.5m", goal="2.5m,10.5m")
    assert (moved.ticks, moved.steps[-1].center_m) == (10, (2.5, 10.5))
    for source, origin in (("@.!", "top"), (grid, "12"), (grid, (1, 2, 3))):
        with pytest.raises(tickpath.InputError, match="origin"):
            tickpath.Level(source, origin=origin)


def test_a_goal_in_metres_is_for_the_centre_in_every_call():
    floor = np.zeros((20, 60))
    robot = {"origin": "top", "cell": "10cm", "body": "1.2m x 0.8m", "forward": "1m/s", "facing": "east"}
    assert tickpath.solve(floor, start="1m,1m", goal="5m,1m", **robot).seconds == 4
    assert tickpath.solve(floor, start="1m,1m", goal="5m,1m", cover="any", **robot).seconds == 3.5
    assert tickpath.Planner(floor, **robot).solve("1m,1m", "5m,1m").seconds == 4
    assert tickpath.Planner(floor, cover="any", **robot).solve("1m,1m", "5m,1m").seconds == 3.5
    assert tickpath.Planner(floor, **{**robot, "facing": "west"}).solve("5m,1m", "1.95m,1m").seconds == 3


def test_a_fleets_gap_may_be_a_time():
    agents = [((0, 0), (3, 0)), ((1, 0), (4, 0))]
    options = {"cell": "1m", "step": "1m/s"}
    assert tickpath.Fleet(".....", agents, gap="0.5s", **options).solve().sum == 749
    with pytest.raises(tickpath.InputError, match=r"fleet\.gap"):
        tickpath.Fleet(".....", agents, gap=5, **options)


def test_the_savers_grey_is_unknown_in_an_image():
    pixels = np.full((5, 9), 254, dtype=np.uint8)
    pixels[:4, 4] = 205
    trip = {"start": (0, 0), "goal": (8, 0)}
    assert tickpath.solve(Image.fromarray(pixels), **trip).ticks == 16
    assert tickpath.solve(Image.fromarray(pixels), unknown="floor", **trip).ticks == 8
