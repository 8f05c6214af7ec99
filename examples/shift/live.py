"""Leads a pretended fleet through a shift. Its robots run late, and an aisle is closed on it for two minutes.

python examples/shift/live.py
"""

import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tickpath

SITE = Path(__file__).with_name("site.toml")
AISLE = {"from": [20, 8], "to": [27, 9]}
CLOSES, OPENS, RUSH_ORDER = 200, 320, 100
LAST_RELEASE = 900
CHANCE_OF_A_STALL = 0.1


@dataclass
class Robot:
    """Stands for the controller of a real one."""

    name: str
    finished: int = 0
    seconds_into_the_leg: float = 0.0
    legs: list[dict[str, Any]] = field(default_factory=list)

    def drive_for_a_second(self, finished_by: dict[str, int]) -> None:
        """It goes on with its next leg, once the legs that this waits for are finished."""
        if not self.legs or any(finished_by[other] <= leg for other, leg in self.legs[0]["after"]):
            return
        self.seconds_into_the_leg += 1
        if self.seconds_into_the_leg >= self.legs[0]["seconds"]:
            self.finished, self.seconds_into_the_leg = self.legs.pop(0)["leg"] + 1, 0.0


def main() -> None:
    dice = random.Random(0)
    dispatcher = tickpath.Dispatcher(SITE, robots=14)
    robots = [Robot(name) for name in dispatcher.robots]
    second = 0
    while second <= LAST_RELEASE or any(job["dropped"] is None for job in dispatcher.jobs()):
        if second == RUSH_ORDER:
            dispatcher.add_job((42, 10), "B", name="rush", pick="8s", drop="10s")
        if second == CLOSES:
            dispatcher.close(AISLE)
        if second == OPENS:
            dispatcher.open(AISLE)

        finished_by = {robot.name: robot.finished for robot in robots}
        for robot in robots:
            if dice.random() > CHANCE_OF_A_STALL:
                robot.drive_for_a_second(finished_by)
            dispatcher.report(robot.name, robot.finished)
        dispatcher.advance("1s")
        for robot in robots:
            robot.legs = dispatcher.orders(robot.name)
        second += 1
    print(f"{len(dispatcher.jobs())} jobs were done in {second} s, in {sum(robot.finished for robot in robots)} legs")


if __name__ == "__main__":
    main()
