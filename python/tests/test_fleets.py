import json
import pickle

import numpy as np
import pytest

import tickpath

BAY = ".....\n#.###"
SWAP = [((0, 0), (4, 0)), ((4, 0), (0, 0))]


def test_one_steps_aside():
    fleet = tickpath.Fleet(BAY, SWAP)
    result = fleet.solve()
    assert (result.status, result.ticks, result.sum, result.makespan, result.lower_bound) == ("solved", 11, 11, 7, 11)
    assert list(result.agents) == fleet.names == ["0", "1"]
    assert [1, 1] in result.agents["0"].poses.tolist()
    assert fleet.verify(result)
    assert tickpath.Fleet(BAY, SWAP, minimize="makespan").solve().ticks == 7


def test_a_fleet_is_asked_as_one_body_is():
    level = {"map": BAY, "agent": [{"start": {"at": start}, "goal": {"at": goal}} for start, goal in SWAP]}
    result = tickpath.solve(level)
    assert type(result) is tickpath.Result
    assert (result.ticks, result.makespan, list(result.agents)) == (11, 7, ["0", "1"])
    assert tickpath.verify(level, result)
    assert tickpath.Level(level).ticks() == 11
    assert tickpath.Level({**level, "par": 11}).check()


@pytest.mark.parametrize("is_pickled", [False, True])
def test_a_fleet_has_all_that_one_body_has(is_pickled, tmp_path):
    real = {"cell": "50cm", "tick_length": "0.5s", "step": "1m/s"}
    result = tickpath.Fleet(BAY, SWAP, **real).solve()
    result = pickle.loads(pickle.dumps(result)) if is_pickled else result
    assert (result.seconds, result.sum_seconds, result.makespan_seconds, result.metres) == (5.5, 5.5, 3.5, 5.0)
    assert json.loads(result.to_json())["seconds"] == 5.5
    assert tickpath.Fleet(BAY, SWAP, minimize="makespan", **real).solve().seconds == 3.5
    assert (result.start, result.lurd) == (None, None)
    assert [(start.agent, start.at) for start in result.starts] == [("0", (0, 0)), ("1", (4, 0))]
    assert [step.tick for step in result.steps] == sorted(step.tick for step in result.steps)
    assert result.poses.tolist() == [list(step.at) for step in result.starts + result.steps]

    agent = pickle.loads(pickle.dumps(result.agents["1"])) if is_pickled else result.agents["1"]
    assert (agent.name, agent.status, agent.seconds, agent.metres) == ("1", "solved", 2.0, 2.0)
    assert agent.steps == [step for step in result.steps if step.agent == "1"]
    assert (agent.columns()["agent"], agent.columns()["x_m"]) == (["1"] * 5, [2.25, 1.75, 1.25, 0.75, 0.25])
    assert agent.to_text() == result.to_text(pick="1")
    agent.save(tmp_path / "agent.svg")


def test_agents_from_arrays_and_a_gap():
    agents = np.array([[[1, 0], [3, 0]], [[0, 0], [2, 0]]])
    assert [tickpath.Fleet(np.zeros((1, 4)), agents, gap=gap).solve().ticks for gap in (0, 1)] == [4, 5]


def test_each_agent_has_its_own_body_and_items():
    cart = {"name": "cart", "start": {"at": (0, 0)}, "goal": {"at": (4, 2)}, "body": {"shape": "2x1", "turn": 1}}
    picker = {
        "name": "picker",
        "start": {"at": (4, 0)},
        "goal": {"at": (0, 0)},
        "item": [{"name": "box", "at": (0, 2)}],
    }
    result = tickpath.Fleet(np.zeros((3, 5)), [cart, picker]).solve()
    assert result.ticks == 13
    assert [step.at for step in result.agents["picker"].steps if step.collected] == [(0, 2)]


def test_a_reason_names_the_agents():
    reason = tickpath.Fleet(".....", SWAP).solve().reason
    assert (reason.kind, reason.agents, reason.cell) == ("fleet", ("0", "1"), (2, 0))
    reason = tickpath.Fleet("..#..", [((0, 0), (1, 0)), ((4, 0), (0, 0))]).solve().reason
    assert (reason.kind, reason.agents) == ("walls", ("1",))


def test_a_collision_is_named():
    plans = [json.loads(tickpath.solve(BAY, start=start, goal=goal).to_json()) for start, goal in SWAP]
    verdict = tickpath.Fleet(BAY, SWAP).verify({"agents": plans})
    assert (verdict.legal, verdict.agents, verdict.cell, verdict.tick) == (False, ("0", "1"), (2, 0), 2)


def test_a_scenario(tmp_path):
    (tmp_path / "bay.map").write_text("type octile\nheight 2\nwidth 5\nmap\n.....\n@.@@@\n")
    (tmp_path / "bay.scen").write_text("version 1\n0\tbay.map\t5\t2\t0\t0\t4\t0\t4\n0\tbay.map\t5\t2\t4\t0\t0\t0\t4\n")
    assert [tickpath.Fleet(tmp_path / "bay.scen", agents).solve().ticks for agents in (1, 2)] == [4, 11]
    with pytest.raises(tickpath.InputError, match="agents=100"):
        tickpath.Fleet(tmp_path / "bay.scen")


def test_a_margin_gives_a_plan_and_a_bound():
    cells = np.argwhere(np.ones((16, 16)))
    order = np.random.default_rng(1).permutation
    fleet = tickpath.Fleet(np.zeros((16, 16)), zip(order(cells)[:100], order(cells)[:100], strict=True))
    result = fleet.solve(within="50%")
    assert (result.status, result.limit) == ("stopped", "within")
    assert result.stuck == []
    assert result.lower_bound < result.ticks <= 1.5 * result.lower_bound
    assert fleet.verify(result)
    first = fleet.solve(any=True)
    assert first.limit == "within" and fleet.verify(first)


@pytest.mark.parametrize("drawing", [BAY, "....."])
def test_a_result_can_be_pickled(drawing):
    result = tickpath.Fleet(drawing, SWAP).solve()
    copy = pickle.loads(pickle.dumps(result))
    assert (repr(copy), copy.to_text(pick="1")) == (repr(result), result.to_text(pick="1"))
    assert [plan.steps for plan in copy.agents.values()] == [plan.steps for plan in result.agents.values()]


def test_the_table_has_a_row_for_each_agent_and_step(tmp_path):
    result = tickpath.Fleet(BAY, SWAP).solve()
    result.save(tmp_path / "plan.csv")
    agents = [row.split(",")[0] for row in (tmp_path / "plan.csv").read_text().splitlines()]
    assert agents == ["agent", *(name for name, plan in result.agents.items() for _ in plan.poses)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tickpath.Fleet(BAY, SWAP).solve(nearest=True), "this is a fleet"),
        (lambda: tickpath.Fleet(BAY, SWAP).solve(moves="east"), "this is a fleet"),
        (lambda: tickpath.Fleet(BAY, SWAP).verify(moves="east"), "this is a fleet"),
        (lambda: tickpath.Fleet(BAY, SWAP).analyze(), "this is a fleet"),
        (lambda: tickpath.Planner(tickpath.Fleet(BAY, SWAP)), "this is a fleet"),
        (lambda: tickpath.Fleet(BAY, SWAP).verify(tickpath.solve("@!")), "plan of one body"),
        (lambda: tickpath.verify("@!", tickpath.Fleet(BAY, SWAP).solve()), "plan of a fleet"),
        (lambda: tickpath.Fleet(BAY), "agent"),
        (lambda: tickpath.Fleet(BAY, 2), "goes with a scenario"),
        (lambda: tickpath.Fleet(BAY, [(0, 0)]), r"the start of agents\[0\]"),
        (lambda: tickpath.Fleet(BAY, [{"strat": {}}]), r"agents\[0\] is wrong"),
        (lambda: tickpath.Fleet(BAY, SWAP, minimize="max"), "makespan"),
        (lambda: tickpath.Fleet(BAY, SWAP).solve().to_text(pick="nobody"), "nobody"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(tickpath.InputError, match=message):
        call()
