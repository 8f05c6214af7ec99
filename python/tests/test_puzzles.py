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


PORTAL = {"map": "P@....!\n......Q", "portal": [{"from": "P", "to": "Q"}]}


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_a_shift_names_its_piece_and_where_it_goes():
    result = tickpath.solve({"map": "@A!\n#.#", "piece": [{"at": "A"}]})
    for shift, walk, _ in (result.steps, copied(result).steps):
        assert (shift.action, shift.piece, shift.to, walk.piece, walk.to) == ("shift", "A", (1, 1), None, None)
        assert repr(shift).endswith("piece='A', to=(1, 1))")
        assert "piece" not in repr(walk)
    assert result.lurd is None
    assert tickpath.verify({"map": "@A!\n#.#", "piece": [{"at": "A"}]}, moves=["A:south", "east", "east"])


def test_stride_is_a_keyword():
    assert [tickpath.solve("@......!", stride=cells).ticks for cells in (None, 3, np.int64(7))] == [7, 3, 1]
    assert tickpath.Planner(np.zeros((1, 8)), stride=4).solve((0, 0), (7, 0)).ticks == 2
    assert copied(tickpath.Level("@......!", stride=3)).ticks() == 3
    for wrong in (0, 129, "far", False):
        with pytest.raises(tickpath.InputError):
            tickpath.solve("@.!", stride=wrong)


@pytest.mark.parametrize(
    ("tables", "ticks"),
    [
        ({"fences": {"east": (0, 0)}}, 4),
        ({"holes": {"at": np.array([1, 0])}}, 4),
        ({"holes": {"crumbling": [(0, 1)]}, "goal": {"crumbled": True}}, 4),
        ({"piece": [{"at": (1, 0), "moves": "vertical"}]}, 3),
        ({"chaser": [{"at": (2, 1), "steps": 2, "first": "vertical"}]}, None),
        ({"crates": {"at": (1, 0), "fill": True, "slide": True}, "holes": {"at": (2, 0)}}, 2),
    ],
)
def test_a_dict_takes_each_table_beside_an_array(tables, ticks):
    level = tickpath.Level({"map": np.zeros((2, 3)), **tables}, start=(0, 0), goal=(2, 0))
    assert level.ticks() == copied(level).ticks() == ticks


def test_an_analysis_has_bypasses_and_counts(tmp_path):
    found = tickpath.Level(PORTAL).analyze()
    for analysis in (found, copied(found), copied(copied(found))):
        (bypass,) = analysis.bypass
        assert (bypass.part, bypass.ticks, bypass.lurd, len(bypass.steps)) == ("portal[0]", 5, "rrrrr", 5)
        assert repr(bypass) == "<Bypass: part='portal[0]', ticks=5>"
        assert (analysis.solutions, analysis.another_solution, analysis.states, analysis.dead_share) == (1, None, 13, 0)
        assert "bypass=['portal[0]']" in repr(analysis)
        assert (str(analysis), analysis.to_json(), analysis.to_text()) == (str(found), found.to_json(), found.to_text())
        assert tickpath.verify(PORTAL, bypass)
        assert "@ > > > > !" in bypass.to_text()
        bypass.save(tmp_path / "bypass.svg")
        assert "portal[0]" in (tmp_path / "bypass.svg").read_text()


def test_another_solution():
    level = tickpath.Level({"map": "@*\n*!", "token": [{"at": "*", "pays": []}]})
    analysis = copied(level.analyze())
    assert (analysis.solutions, {analysis.result.lurd, analysis.another_solution.lurd}) == (2, {"rd", "dr"})
    assert analysis.another_solution.to_text() != analysis.result.to_text()


def test_check_holds_a_level_to_must_use():
    check = copied(tickpath.Level({**PORTAL, "must_use": True}).check())
    assert (check.passed, [bypass.part for bypass in check.bypass]) == (False, ["portal[0]"])
    assert check.message.startswith("a bypass of portal[0] in 5 ticks")
    kept = tickpath.Level({**PORTAL, "map": "P@#Q!", "must_use": True}).check()
    assert (kept.passed, kept.bypass) == (True, [])
    assert tickpath.Level({**PORTAL, "must_use": True}).check(time_limit=0).passed is not True
    with pytest.raises(tickpath.InputError, match="`must_use` is inside"):
        tickpath.Level({**PORTAL, "meta": {"must_use": True}}).check()
