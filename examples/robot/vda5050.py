"""Turns a .orders.json file into VDA 5050 order messages, and releases each leg once its `after` is met.

    tickpath solve examples/fleets/hall.toml --any -o hall.orders.json
    python examples/robot/vda5050.py hall.orders.json

Here the robots are pretended, and each message is printed on a line. With real ones, publish each on its robot's
`order` topic, give each `state` message to `Fleet.hear`, and tell `Fleet.pass_time` the time now and then.
"""

import argparse
import json
import math
import random
import sys
import uuid
from collections.abc import Iterator
from datetime import datetime, timezone
from itertools import pairwise
from pathlib import Path
from typing import Any

Json = dict[str, Any]

VERSION = "3.0.0"
MANUFACTURER = "example"
MAP = "map"


class Robot:
    """One robot's whole order, of which the base is released and the horizon is not."""

    def __init__(self, name: str, legs: list[Json]) -> None:
        self.name = name
        self.legs = legs
        self.order_id = str(uuid.uuid4())
        self.nodes: list[Json] = []
        self.edges: list[Json] = []
        self.last_nodes: list[int] = []  # For each leg, the number of the node at which it ends.
        self.released = 0
        self.finished = 0
        self.messages = 0
        if legs:
            self.add_node(legs[0]["poses"][0], [])
        for number, leg in enumerate(legs):
            self.add_leg(number, leg)

    def add_leg(self, number: int, leg: Json) -> None:
        if "collect" in leg:
            # An update may not change a node that is released already, so a collect has its own, in the same place.
            self.add_edge(leg["poses"][0], leg["poses"][0])
            self.add_node(leg["poses"][0], [collect(f"{self.order_id}-{number}", leg["collect"])])
        for start, end in pairwise(leg["poses"]):
            self.add_edge(start, end)
            self.add_node(end, [])
        self.last_nodes.append(len(self.nodes) - 1)

    def add_node(self, pose: list[float], actions: list[Json]) -> None:
        x, y, yaw = pose
        number = len(self.nodes)
        position = {"x": x, "y": y, "theta": within_half_a_turn(yaw), "mapId": MAP}
        # Nodes and edges are counted together: nodes have the even numbers.
        node = {"nodeId": f"{self.name}-n{number}", "sequenceId": 2 * number}
        self.nodes.append({**node, "nodePosition": position, "actions": actions})

    def add_edge(self, start: list[float], end: list[float]) -> None:
        number = len(self.edges)
        edge: Json = {"edgeId": f"{self.name}-e{number}", "sequenceId": 2 * number + 1, "actions": []}
        if start[2] == end[2]:
            # A robot that backs or goes sideways must not turn to face its way: there may be no room.
            edge |= {"orientation": within_half_a_turn(end[2]), "orientationType": "GLOBAL"}
        self.edges.append(edge)

    def end_of_base(self) -> int:
        return self.last_nodes[self.released - 1] if self.released else 0

    def release(self, legs: int) -> Json:
        """The message that extends the base to so many legs."""
        stitch = self.end_of_base()
        self.released = legs
        end = self.end_of_base()
        message = {
            "headerId": self.messages,
            "timestamp": datetime.now(timezone.utc).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "version": VERSION,
            "manufacturer": MANUFACTURER,
            "serialNumber": self.name,
            "orderId": self.order_id,
            "orderUpdateId": self.messages,
            # An update begins with the last node of the base before it.
            "nodes": [{**node, "released": number <= end} for number, node in enumerate(self.nodes[stitch:], stitch)],
            "edges": [{**edge, "released": number < end} for number, edge in enumerate(self.edges[stitch:], stitch)],
        }
        self.messages += 1
        return message

    def has_finished(self, leg: int, state: Json) -> bool:
        node = self.nodes[self.last_nodes[leg]]
        done = {action["actionId"] for action in state["actionStates"] if action["actionStatus"] == "FINISHED"}
        has_arrived = state["orderId"] == self.order_id and state["lastNodeSequenceId"] >= node["sequenceId"]
        return has_arrived and all(action["actionId"] in done for action in node["actions"])


def within_half_a_turn(yaw: float) -> float:
    """Rounding can take west a little past the bounds of the standard."""
    return max(-math.pi, min(math.pi, yaw))


def collect(action_id: str, item: str) -> Json:
    """A job's ends are named NAME/from and NAME/to. Any other item is picked up."""
    return {
        "actionId": action_id,
        "actionType": "drop" if item.endswith("/to") else "pick",
        "blockingType": "HARD",
        "actionParameters": [{"key": "loadId", "value": item.removesuffix("/from").removesuffix("/to")}],
    }


def window(leg: Json) -> tuple[float, float | None]:
    begins, ends = leg.get("between", (0.0, None))
    return begins, ends


class Fleet:
    def __init__(self, orders: Json) -> None:
        if "length" in orders:
            raise ValueError("VDA 5050 is in metres: give the level a size of cell")
        if any(window(leg)[1] is not None for robot in orders["robots"] for leg in robot["legs"]):
            raise ValueError("a leg has a `between` that ends, and a VDA 5050 order cannot hold a robot to a time")
        self.seconds = 0.0  # The time on the level's clock.
        self.robots = {robot["name"]: Robot(robot["name"], robot["legs"]) for robot in orders["robots"]}
        awaited = {name for robot in self.robots.values() for leg in robot.legs for name, _ in leg["after"]}
        if strangers := sorted(awaited - self.robots.keys()):
            raise ValueError(f"a leg waits for {strangers[0]!r}, which has no orders")

    def messages(self) -> Iterator[Json]:
        """The first order of each robot, and after that an update for each whose base can grow."""
        for robot in self.robots.values():
            legs = robot.released
            while legs < len(robot.legs) and self.may_begin(robot.legs[legs]):
                legs += 1
            if legs > robot.released or (robot.legs and not robot.messages):
                yield robot.release(legs)

    def may_begin(self, leg: Json) -> bool:
        is_due = window(leg)[0] <= self.seconds
        return is_due and all(self.robots[name].finished > number for name, number in leg["after"])

    def pass_time(self, seconds: float) -> list[Json]:
        """Takes the time on the level's clock, and gives the order messages that are then due."""
        self.seconds = seconds
        return list(self.messages())

    def hear(self, state: Json) -> list[Json]:
        """Takes a robot's state message, and gives the order messages that are then due."""
        robot = self.robots[state["serialNumber"]]
        while robot.finished < robot.released and robot.has_finished(robot.finished, state):
            robot.finished += 1
        return list(self.messages())


def state_after_a_leg(robot: Robot) -> Json:
    """What a robot would report once it has driven its next leg."""
    node = robot.nodes[robot.last_nodes[robot.finished]]
    return {
        "serialNumber": robot.name,
        "orderId": robot.order_id,
        "lastNodeSequenceId": node["sequenceId"],
        "actionStates": [{"actionId": action["actionId"], "actionStatus": "FINISHED"} for action in node["actions"]],
    }


def pretend(fleet: Fleet, dice: random.Random) -> Iterator[Json]:
    """Lets the robots finish their legs in any order."""
    robots = fleet.robots.values()
    releases = {window(leg)[0] for robot in robots for leg in robot.legs}
    for seconds in sorted(releases):
        yield from fleet.pass_time(seconds)
        while driving := [robot for robot in robots if robot.finished < robot.released]:
            yield from fleet.hear(state_after_a_leg(dice.choice(driving)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints the VDA 5050 order messages for a .orders.json file.")
    parser.add_argument("orders", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="chooses which robots run late")
    arguments = parser.parse_args()
    try:
        fleet = Fleet(json.loads(arguments.orders.read_text(encoding="utf-8")))
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    except KeyError as key:
        sys.exit(f"error: the orders lack the key {key}")
    for message in pretend(fleet, random.Random(arguments.seed)):
        print(json.dumps(message))
    if stuck := [robot.name for robot in fleet.robots.values() if robot.finished < len(robot.legs)]:
        sys.exit(f"error: {', '.join(stuck)} can never finish; `tickpath verify` says why")


if __name__ == "__main__":
    main()
