"""Orders as data and as a file, and the example that sends them to robots."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import tickpath

EXAMPLE = Path(__file__).parents[2] / "examples/robot/vda5050.py"
CROSSING = {
    "map": "#.#\n...\n#.#",
    "units": {"cell": "1m", "tick": "1s"},
    "agent": [
        {"name": "a", "start": {"at": [0, 1]}, "goal": {"at": [2, 1]}},
        {"name": "b", "start": {"at": [1, 0]}, "item": [{"name": "box", "at": [1, 2], "dwell": 2}]},
    ],
}


def test_orders_are_plain_data_that_verify(tmp_path):
    level = tickpath.Level(CROSSING)
    result = level.solve()
    path = tmp_path / "crossing.orders.json"
    result.save(path)
    orders = result.orders()
    assert orders == json.loads(path.read_text()) == pickle.loads(pickle.dumps(result)).orders()
    assert level.verify(orders) and level.verify(path)
    for robot in orders["robots"]:
        robot["legs"][0]["after"] = []
    verdict = level.verify(orders)
    assert not verdict and sorted(verdict.agents) == ["a", "b"] and verdict.cell == (1, 1)


def test_there_are_no_orders_without_a_plan():
    with pytest.raises(tickpath.InputError, match="no plan"):
        tickpath.solve({"map": "@#!"}).orders()


def test_the_vda5050_example_releases_every_leg_in_turn(tmp_path):
    path = tmp_path / "crossing.orders.json"
    tickpath.solve(CROSSING).save(path)
    printed = subprocess.run([sys.executable, EXAMPLE, path], capture_output=True, text=True, check=True).stdout
    messages = [json.loads(line) for line in printed.splitlines()]
    # One robot is sent all its way at once. The other is held at its start, and then released.
    [held] = [message for message in messages if not message["nodes"][-1]["released"]]
    [update] = [message for message in messages if message["orderUpdateId"] == 1]
    assert len(messages) == 3 and update["orderId"] == held["orderId"]
    assert [node for node in held["nodes"] if node["released"]] == update["nodes"][:1]
    assert all(part["released"] for part in update["nodes"] + update["edges"])
    assert {action["actionType"] for own in messages for node in own["nodes"] for action in node["actions"]} == {"pick"}


def test_the_vda5050_example_holds_a_pick_until_its_release(tmp_path):
    path = tmp_path / "late.orders.json"
    jobs = {"from_x": [1], "from_y": [0], "to_x": [2], "to_y": [0], "release_s": [9]}
    tickpath.solve({"map": "@..", "units": CROSSING["units"], "job": [{"file": jobs}]}).save(path)
    printed = subprocess.run([sys.executable, EXAMPLE, path], capture_output=True, text=True, check=True).stdout
    before, after = ([node for node in json.loads(line)["nodes"] if node["released"]] for line in printed.splitlines())
    assert not any(node["actions"] for node in before)
    assert [action["actionType"] for node in after for action in node["actions"]] == ["pick", "drop"]
