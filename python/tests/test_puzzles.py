import pickle
from pathlib import Path

import numpy as np
import pytest

import tickpath

PUZZLES = Path(__file__).parents[2] / "examples/puzzles"


def test_steps_say_what_they_push_pay_and_switch():
    room = tickpath.solve(PUZZLES / "crate-and-plate.toml")
    assert (room.steps[5].pushed, room.steps[5].flags) == ((((4, 2), (4, 3)),), ("door",))
    assert [step.paid for step in tickpath.solve(PUZZLES / "factory.toml").steps if step.paid] == [((9, 2),)]


def test_par_and_meta_survive_a_pickle():
    level = pickle.loads(pickle.dumps(tickpath.Level(PUZZLES / "crate-and-plate.toml")))
    assert (level.par, level.meta, level.check().passed) == (9, {"chapter": 2}, True)
    check = tickpath.Level({"map": "@.!", "par": "unreachable"}).check()
    assert (bool(check), check.par, check.result.ticks) == (False, "unreachable", 2)


def test_an_analysis_and_its_picture(tmp_path):
    analysis = tickpath.Level(PUZZLES / "stealth.toml").analyze()
    assert (analysis.result.ticks, analysis.needless, analysis.dead_end, analysis.limit) == (40, ["camera"], None, None)
    analysis.save(tmp_path / "look.svg")
    assert "needless" in (tmp_path / "look.svg").read_text()


def test_playing_on_from_a_beginning():
    level = tickpath.Level(PUZZLES / "crate-and-plate.toml")
    detour = level.solve(moves=["south", "north"])
    assert (detour.ticks, level.solve(after=detour, until=1).ticks) == (11, 9)
    assert level.solve(after=level.analyze().dead_end).reason.kind == "puzzle"
    with pytest.raises(tickpath.InputError, match="the beginning is illegal"):
        level.solve(moves="north")
    assert tickpath.verify(level, moves=detour.lurd)


def test_sokoban_collections():
    assert tickpath.judge("sokoban", "#####\n#@$.#\n#####\n\n#####\n#$@.#\n#####") == [1, -1]
    with pytest.raises(tickpath.InputError, match="2 levels"):
        tickpath.solve(PUZZLES / "rooms.xsb")


def test_a_dict_extends_a_file_and_is_pickled_with_its_rules(tmp_path, monkeypatch):
    base = tmp_path / "common.toml"
    base.write_text("legend = { 2 = 5 }\nice = { at = '~', ticks = 0 }\ncrates = { at = 'o' }\n")
    monkeypatch.chdir(tmp_path)
    assert tickpath.solve({"extends": base, "map": np.array([[0, 2, 0]])}, start=(0, 0), goal=(2, 0)).ticks == 6
    sent = pickle.dumps(tickpath.Level({"extends": "common.toml", "map": "@~~~!"}))
    base.unlink()
    assert pickle.loads(sent).ticks() == 1
    with pytest.raises(tickpath.InputError, match="cannot read"):
        tickpath.solve({"extends": "common.toml", "map": "@!"})
