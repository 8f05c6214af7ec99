"""`tickpath play` on a pseudo-terminal."""

import json
import shlex
import subprocess
import time

import pytest
from terminal import COMMAND, DOWN, LEFT, RIGHT, ROOT, UP, Terminal
from test_solve import ENDLESS

LOST = "can no longer be won"
CRATE = {"map": "@o.x.", "crates": {"at": "o"}, "goal": {"crates": "x"}, "par": 2}


def play(*arguments, **options):
    terminal = Terminal("play", *arguments, NO_COLOR="1", **options)
    terminal.first = terminal.frame(b"", until="tick")
    return terminal


@pytest.fixture
def saved(tmp_path):
    def save(level, name="level.json"):
        (tmp_path / name).write_text(json.dumps(level))
        return tmp_path / name

    return save


def test_a_level_is_played_with_undo_and_ends_with_its_moves(saved):
    path = saved(CRATE)
    with play(path) as terminal:
        assert terminal.first.startswith("tick 0   par 2")
        assert "tick 0" in terminal.frame(UP, until="north needs [0, -1], which is off the map")
        terminal.frame(b" " + RIGHT, until="tick 2   par 2")
        terminal.frame(b"r", until="tick 0")
        terminal.frame(b"dau", until="tick 2")
        terminal.frame(b"d", until="won in 2 ticks, par 2")
        assert terminal.ending() == [f"{path}: won in 2 ticks, par 2", "--moves 'east east'"]
        assert terminal.process.returncode == 0


def test_it_says_when_the_level_is_lost_and_no_longer_after_an_undo(saved):
    with play(saved({**CRATE, "map": "@o..\n.x..\n...."})) as terminal:
        terminal.frame(RIGHT, until=LOST)
        terminal.frame(b"h", until="there is no hint")
        assert LOST not in terminal.frame(b"u", until="tick 0")
        assert terminal.ending(DOWN + b"q")[1] == "--moves south"


@pytest.mark.parametrize(
    "name", ["robot", "rolling-block", "puzzles/ice-cave", "classics/jams/easy", "classics/ricochet"]
)
def test_hints_lead_to_a_fastest_plan_that_verify_takes(name):
    path = f"examples/{name}.toml"
    with play(path) as terminal:
        frame = ""
        while "won in" not in frame:
            terminal.frame(b"h", until="hint: ")
            frame = terminal.frame(b"\r", until="tick")
        _, moves = terminal.ending(b"\r")
    verify = [COMMAND, "verify", path, "--compare", *shlex.split(moves)]
    assert subprocess.check_output(verify, cwd=ROOT, text=True).endswith("which is the fastest\n")


def test_the_other_moves_have_letters_and_digits(saved):
    level = {"map": "....\n.@@.\n....\n...!", "body": {"turn": 1}, "item": [{"at": [1, 1], "dwell": 2, "name": "gem"}]}
    with play(saved(level)) as terminal:
        assert "c collect   1 turn-" in terminal.first
        assert "items: gem" in terminal.frame(b"c", until="tick 2")
        terminal.frame(b"z", until="there is more than one turn-left: press its number")
        assert "@" in terminal.ending(b"1q")[1]
    with play(saved({"map": "@" + "." * 12 + "!"}), "--stride", 12, "--turn", 1) as terminal:
        assert "9 east:10   0 more" in terminal.first
        terminal.frame(b"0", until="2 east:12")
        assert terminal.ending(b"2zxq")[1] == "--moves 'east:12 turn-left turn-right'"


def test_the_arrows_roll_a_block_and_move_the_piece_that_is_held(saved):
    with play("examples/rolling-block.toml") as terminal:
        assert "roll-" not in terminal.first
        assert terminal.ending(RIGHT + LEFT + b"q")[1] == "--moves 'roll-east roll-west'"
    pieces = [{"at": "A", "name": "red car", "stride": 2}, {"at": "B"}]
    with play(saved({"map": "@AB!\n#..#\n#..#", "piece": pieces})) as terminal:
        assert "1 red_car:south:2" in terminal.frame(b"\t", until="the piece red car at [1, 0]")
        terminal.frame(b"1B" + DOWN, until="the piece B at [2, 1]")
        assert terminal.ending(b"@dq")[1] == "--moves 'red_car:south:2 B:south east'"


def test_a_folder_goes_on_past_what_cannot_be_played(saved, tmp_path):
    saved({"map": "@!"}, "a.json")
    saved({"map": "@!", "goal": {"at": [9, 9]}}, "b.json")
    saved({"map": "..", "agent": [{"start": [0, 0], "goal": [1, 0]}]}, "c.json")
    saved(CRATE, "d.json")
    with play(tmp_path) as terminal:
        assert "level 1 of 2" in terminal.first and "passed over: 2" in terminal.first
        assert b"b.json: passed over" in terminal.printed and b"c.json: passed over" in terminal.printed
        assert "the last level was won in 1 tick" in terminal.frame(b"d", until="level 2 of 2")
        assert "won in 1 tick" in terminal.frame(b"dp", until="level 1 of 2")
        assert terminal.ending(b"q")[2:] == [f"{tmp_path}/d.json: not won after 1 tick, par 2", "--moves east"]


def test_a_case_is_picked_from_a_collection():
    with play("examples/puzzles/rooms.xsb") as terminal:
        terminal.frame(b"n", until="level 2 of 2")
    with play("examples/puzzles/rooms.xsb", "--case", 2) as terminal:
        assert terminal.ending(b" q")[0].startswith("examples/puzzles/rooms.xsb case 2: not won")


def test_no_key_waits_for_a_search(saved):
    with play(saved(ENDLESS), "--threads", 1) as terminal:
        assert "searching for a way to win" in terminal.first
        terminal.frame(b"h", until="searching for a hint")
        assert "searching for a hint" not in terminal.frame(b"d", until="tick 1")
        assert terminal.ending(b"\x03")[1] == "--moves east"


def test_a_time_limit_is_for_each_search_and_not_for_the_player(saved):
    watchdog_seconds = 2.5
    with play(saved(ENDLESS), "--time-limit", "200ms") as terminal:
        terminal.frame(b"h", until="there is no hint: a limit came first")
        time.sleep(watchdog_seconds)
        assert "tick 1" in terminal.frame(b"d", until="a limit came before it was known")


@pytest.mark.parametrize("size", [(80, 24), (20, 6), (1, 1)])
def test_names_stay_text_and_frames_fit(saved, size):
    name = "\x1b[41m\x07"
    level = {"name": name, "map": "@A!\n#.#", "piece": [{"at": "A", "name": name, "stride": 2}]}
    with Terminal("play", saved(level, f"{name}.json"), size=size, NO_COLOR="1") as terminal:
        lines = terminal.frame(b"", until="t").split("\n")
        assert max(map(len, lines)) <= size[0] and len(lines) <= size[1]
        assert len(terminal.ending(b"d\tawsq")) == 2
        assert b"\x1b[41m" not in terminal.printed and b"\x07" not in terminal.printed
