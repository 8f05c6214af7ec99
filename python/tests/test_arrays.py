import pickle
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import tickpath
from tickpath._convert import cost_values

ENDS = {"start": (0, 0), "goal": (2, 0)}
INTEGERS = [np.uint8, np.uint16, np.uint32, np.uint64, np.int8, np.int16, np.int32, np.int64]


def picture(source=None, **options):
    """The walls that were read, by asking the body to stay where it is on each cell."""
    level = tickpath.Level(source, **options)
    width, height = map(int, re.search(r"(\d+)x(\d+)", level.info()).groups())

    def symbol(cell):
        try:
            tickpath.Level(level, start=cell, goal=cell).ticks()
        except tickpath.InputError as error:
            assert "inside a wall" in str(error)
            return "#"
        return "."

    return "/".join("".join(symbol((x, y)) for x in range(width)) for y in range(height))


def refusal(source=None, **options):
    with pytest.raises(tickpath.InputError) as caught:
        tickpath.solve(source, **ENDS | options)
    return str(caught.value)


@pytest.mark.parametrize("kind", [np.float16, np.float32, ">f8", np.longdouble, object])
@pytest.mark.parametrize("wall", [np.inf, -np.inf, np.nan, 0, -1, -0.5])
@pytest.mark.filterwarnings("error")
def test_a_cost_that_is_a_wall_alone_is_an_error_on_floor(wall, kind):
    costs = np.array([[1, wall, 1], [2, 3, 4]], dtype=kind)
    assert tickpath.solve(costs=costs, **ENDS).ticks == 10
    assert tickpath.solve(costs=np.asfortranarray(costs), scale=2, **ENDS).ticks == 20
    assert tickpath.solve([[0, 1, 0], [0, 0, 0]], costs=costs, **ENDS).ticks == 10
    assert re.search(r"floor at \[1, 0\].*\n.*costs= alone", refusal(np.zeros((2, 3)), costs=costs))


@pytest.mark.parametrize("kind", INTEGERS)
def test_every_integer_type_is_a_cost_and_a_cell(kind):
    costs = np.array([[1, 0, 1], [2, 3, 4]], dtype=kind)
    start, goal = np.array([[0, 0], [2, 0]], dtype=kind)
    assert tickpath.solve(costs=costs, start=start, goal=tuple(goal), step=kind(2)).ticks == 20
    level = {"map": costs == 0, "start": {"at": start}, "goal": {"at": tuple(goal)}}
    assert tickpath.solve(level).ticks == tickpath.Planner(level).solve(start, goal).ticks == 4


def test_costs_keep_any_shape():
    assert cost_values(0.3, 10).tolist() == 3
    assert cost_values(np.inf, None).tolist() == 0
    assert cost_values([], None).shape == (0,)
    assert cost_values([[[True, False]]], None).tolist() == [[[1, 0]]]
    assert cost_values([-(2**32) + 5, 1_000_000], None).tolist() == [0, 1_000_000]


def test_a_scale_rounds_to_the_nearest_and_halves_to_even():
    costs = np.array([0.1, 0.7, 0.25, 0.75, 0.26], dtype=np.float32)
    assert cost_values(costs, 10).tolist() == [1, 7, 2, 8, 3]


@pytest.mark.parametrize(
    ("costs", "scale", "rounds"),
    [
        (np.array([1, 0.1, 0.7], dtype=np.float32), "10", False),
        ([1, 1.1, 0.07], "100", False),
        ([1e-9, 2e-9, 3e-9], "1000000000", False),
        ([10**7, 10**8, 10**9], "1e-07", False),
        ([1, 2**0.5, 1], "100000", True),
        ([0.4, 400_000, 1], "2.5", True),
    ],
)
def test_the_suggested_scale_works(costs, scale, rounds):
    for options in ({}, {"scale": 1e-20}):
        advice = refusal(costs=[costs], **options).splitlines()[-1]
        assert f"scale={scale}," in advice and ("rounds" in advice) == rounds
    expected = sum(round(float(cost) * float(scale)) for cost in costs[1:])
    assert tickpath.solve(costs=[costs], scale=float(scale), **ENDS).ticks == expected


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (None, {}, "there is no map"),
        (None, {"costs": [1, 1, 1]}, "two dimensions"),
        (None, {"costs": [[1, 2**32 + 1, 1]]}, "no scale fits"),
        (None, {"costs": [[1, 1, 1]], "negate": True}, "go with a board"),
        *((None, {"costs": [[1, 1, 1]], "scale": scale}, "above 0") for scale in (0, np.nan, np.inf, "2", True)),
        ([[0, 0, 0]], {"scale": 2}, "goes with costs="),
        ([[0, 0, 0]], {"negate": "no"}, "True or False"),
        ([[0, 0, 0]], {"unknown": "free"}, '"wall" or "floor"'),
        ([[0, 0, 0]], {"free_thresh": 0.5}, "for images and ROS maps"),
        ([[0, np.nan, 0]], {"negate": True}, "pass unknown="),
        ({"map": [[0, 2, 0]], "legend": {2: 3}}, {"costs": [[1, 1, 1]]}, "legend"),
        ({"map": [[0, 2, 0]], "legend": {2: 0}}, {}, "legend.2"),
        ({"map": [[0, 0, 0]], "bodi": {}}, {}, "did you mean `body`"),
        ({"map": "..."}, {"costs": [[1, 1, 1]]}, "goes with an array"),
    ],
)
def test_bad_input_says_what_is_wrong(source, options, words):
    assert words in refusal(source, **options)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ".###"),
        ({"negate": False}, ".###"),
        ({"negate": True}, "#..."),
        ({"unknown": "wall"}, ".###"),
        ({"unknown": "floor"}, ".##."),
        ({"negate": True, "unknown": "wall"}, "#..#"),
        ({"negate": True, "unknown": "floor"}, "#..."),
    ],
)
def test_negate_and_unknown(options, expected):
    assert picture(np.array([[0, 1, 100, -1]], dtype=np.int8), **options) == expected
    if "unknown" in options:
        assert picture([[0, 1, 100, np.nan]], **options) == expected
        assert picture(np.ma.array([[False, True, True, False]], mask=[[0, 0, 0, 1]]), **options) == expected


def test_an_array_in_a_dict_has_every_rule_beside_it():
    rules = {"body": {"step": 2}, "item": [{"at": (0, 1)}], "gate": [{"at": (2, 1), "closed": {"from": 0, "to": 30}}]}
    drawn = tickpath.solve({"map": ".#.\n.m.", "legend": {"m": 3}, **rules}, **ENDS)
    board = np.array([[0, 1, 0], [0, 0, 0]])
    costs = np.array([[1, 0, 1], [1, 3, 1]])
    for own, options in [
        ({"map": board}, {"costs": costs}),
        ({"map": (board == 0).tolist()}, {"costs": costs / 2, "scale": 2, "negate": True}),
        ({"map": Image.fromarray(board == 0)}, {"costs": costs}),
        ({}, {"costs": costs}),
        ({"map": [[0, 1, 0], [0, 70, 0]], "legend": {np.uint8(70): 3}}, {}),
        ({"map": [".#.", ".m."], "legend": {"m": 3}}, {}),
    ]:
        level = pickle.loads(pickle.dumps(tickpath.Level(own | rules, **ENDS, **options)))
        assert level.solve().steps == drawn.steps
        assert tickpath.Level(level)._scale == options.get("scale")


def noise(mode):
    size = (12, 8)
    random = np.random.default_rng(7)
    image = Image.frombytes(mode, size, random.bytes(4 * size[0] * size[1]))
    if mode in ("P", "PA"):
        image.putpalette(random.bytes(768))
    return image


@pytest.mark.parametrize("negate", [False, True])
@pytest.mark.parametrize(
    ("mode", "suffix", "is_keyed"),
    [
        *((mode, "png", False) for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "I;16", "I;16B")),
        *((mode, "png", True) for mode in ("1", "L", "P", "RGB", "I;16")),
        ("I;16", "pgm", False),
        ("P", "bmp", False),
    ],
)
def test_an_image_is_read_as_its_file_is(mode, suffix, is_keyed, negate, tmp_path):
    image = noise(mode)
    path = tmp_path / f"map.{suffix}"
    if is_keyed:
        image.info["transparency"] = 0 if mode == "1" else image.getpixel((0, 0))
    image.save(path)
    with Image.open(path) as opened:
        assert picture(image, negate=negate) == picture(opened, negate=negate) == picture(path, negate=negate)


@pytest.mark.parametrize("mode", ["L", "F", "RGB", "RGBX", "RGBa", "CMYK", "YCbCr", "HSV", "LAB", "PA", "La"])
def test_dark_is_wall_in_every_mode(mode):
    image = Image.frombytes("L", (4, 1), bytes([0, 102, 153, 255]))
    between = {"La": "LA", "RGBa": "RGBA", "PA": "P"}.get(mode, "RGB")
    assert picture(image.convert(between).convert(mode)) == "##.."


def test_pillow_is_not_imported():
    script = "import sys, tickpath; tickpath.Level([[0]]); sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_diagonal_that_is_true_takes_the_ticks_of_a_step():
    level = tickpath.Level({"map": "@.\n.!", "body": {"step": 3, "diagonal": 5}}, diagonal=True)
    assert pickle.loads(pickle.dumps(level)).ticks() == 3
    assert tickpath.Level(level, step=4).ticks() == 4
    assert tickpath.Level(level, diagonal=1).ticks() == 1
    assert tickpath.Level(level, diagonal=np.False_).ticks() == 6


def test_a_start_in_a_wall_of_an_inverted_map_says_which_values_are_wall():
    walkable = np.array([[True, True, True], [False, False, True]])
    assert "inverted: True is wall; to swap wall and floor, pass negate=True" in refusal(walkable)
    assert "inverted: anything but 0 is wall" in refusal({"map": 255 * walkable})
    assert "inverted: False is wall; to swap wall and floor, leave out" in refusal(~walkable, negate=True)
    assert "inverted: dark pixels are wall" in refusal(Image.fromarray(~walkable))
    assert "inverted: in costs= alone" in refusal(costs=~walkable)
    assert "did you mean [0, 1]? Or the map is inverted" in refusal(walkable, start=(1, 0))
    assert "inverted" not in refusal([[1, 0, 0], [0, 0, 0]])
