"""`Level.play`. The rules of a game are tested in Rust."""

import copy
import os
import pickle
import signal
import threading
from pathlib import Path

import pytest
from test_solve import ENDLESS

import tickpath
from tickpath import InputError, Level, Stopped

ROOT = Path(__file__).parents[2]
CRATE = {"map": "@o..\n..x.\n....", "crates": {"at": "o"}, "goal": {"crates": "x"}}


@pytest.mark.parametrize("name", ["dungeon", "robot", "puzzles/factory", "classics/minotaur", "classics/tiles"])
def test_the_hints_win_as_fast_as_can_be(name):
    level = Level(ROOT / f"examples/{name}.toml")
    game, steps = level.play(), []
    while hint := game.hint():
        assert hint in game.moves()
        steps += game.step(hint)
    assert (game.won, game.winnable(), game.moves(), game.tick) == (True, True, [], level.ticks())
    assert level.verify(moves=game.history) and level.solve(moves=game.history).steps == steps


def test_an_illegal_move_changes_nothing():
    game = Level(CRATE).play()
    for move, why in [("north", "off the map"), ("fly", "no move"), ("rr", "2 moves"), (3, "a string")]:
        with pytest.raises(InputError, match=why):
            game.step(move)
    game.undo()
    assert repr(game) == "<Game: tick 0, at (0, 0) facing 'east'>" and game.history == []


def test_a_lost_game_has_no_hint():
    game = Level(CRATE).play()
    assert game.step("east")[0].pushed == (((1, 0), (2, 0)),)
    assert (game.crates, game.winnable(), game.hint()) == ([(2, 0)], False, None)
    game.restart()
    assert (game.crates, game.history) == ([(1, 0)], [])


def test_it_says_where_things_stand():
    level = {
        "map": "@$ksT!\nA####.\n.#M.##",
        "token": [{"at": "k", "pays": "T"}],
        "switch": [{"at": "s", "flag": "red"}],
        "piece": [{"at": "A"}],
        "chaser": [{"at": "M", "name": "bull"}],
    }
    game = Level(level).play()
    for move in ["A:south", "east", "east", "east"]:
        game.step(move)
    assert (game.tick, game.at, game.facing, game.won) == (4, (3, 0), "east", False)
    assert (game.pieces, game.chasers) == ({"A": (0, 2)}, {"bull": (3, 2)})
    assert (game.tokens, game.flags, game.items) == ([1], ["red"], ["1,0"])
    assert "\n. # . M # #\n" in game.to_text().replace("A", ".") and game._repr_svg_().startswith("<svg")


def test_the_limits_of_a_call_replace_those_of_the_game():
    game = Level(CRATE).play(time_limit=0)
    assert game.winnable() is None
    with pytest.raises(Stopped):
        game.hint()
    assert game.winnable(time_limit=60) is not None
    with pytest.raises(InputError, match="time_limit"):
        game.hint(time_limit=-1)


@pytest.mark.parametrize("ask", [tickpath.Game.hint, tickpath.Game.winnable])
def test_ctrl_c_ends_a_search_and_the_game_goes_on(ask):
    game = Level(ENDLESS).play(time_limit=60)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        ask(game)
    assert game.step("east")[0].at == (1, 0)


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_goes_its_own_way(copied):
    game = Level(CRATE).play(time_limit=0)
    game.step("south")
    other = copied(game)
    other.step("east")
    assert (game.history, other.history, other.winnable()) == (["south"], ["south", "east"], None)
    other.restart()
    assert (game.at, other.at) == ((0, 1), (0, 0))


def test_a_fleet_is_refused():
    with pytest.raises(InputError, match="fleet"):
        Level(ROOT / "examples/fleets/depot.toml").play()
