"""Prints the table of real robots' jobs in docs/performance.md. Usage: robot_times.py PATH_OF_TICKPATH"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from robot_examples import BLACK, lattice, painted, write_lattice, write_map

RUNS = 3
CELL = 0.05
DEPOT = (30, 15)
HALF_DARK = 128
KILOBYTES_IN_A_MEGABYTE = 1000
DOCKS = [(7, 7.5), (10, 13.5), (12, 1.5), (19, 7.5), (28, 3)]

ROBOT = {"shape": "1.2m x 0.8m", "margin": "10cm", "forward": "1m/s", "turn": "45deg/s"}
VEHICLE = {"shape": "0.9m x 0.6m", "lattice": "lattice.json", "forward": "1m/s", "backward": "0.25m/s"}
TRIP = {
    "map": {"file": "depot.yaml"},
    "start": {"at": {"metres": [2, 2]}, "facing": "east"},
    "goal": {"at": {"metres": [28, 8]}, "cover": "center"},
}
MASKED = {"file": "depot.yaml", "keepout": "keepout.yaml", "speed": "speed.yaml"}
PICKS = [{"at": {"metres": dock}, "cover": "center"} for dock in DOCKS]
JOBS: dict[str, dict[str, Any]] = {
    "a 1.2 m robot's trip": {**TRIP, "body": ROBOT},
    "with keep-out and speed masks": {**TRIP, "body": ROBOT, "map": MASKED},
    "with `accel`, and no masks": {**TRIP, "body": {**ROBOT, "accel": "0.5m/s2"}},
    "a steering vehicle's trip": {**TRIP, "body": VEHICLE},
    "with `accel`": {**TRIP, "body": {**VEHICLE, "accel": "0.5m/s2"}},
    "with five docks on the way": {**TRIP, "body": VEHICLE, "item": PICKS},
}


def write_depot(folder: Path) -> None:
    """Two rows of four racks, a spill in the southern aisle, and a slow band across the middle."""
    racks: list[tuple[float, float, float, float]] = [(x, y, x + 3, y + 2) for x in (4, 10, 16, 22) for y in (3.5, 9.5)]
    spill = (20, 0, 22, 3.5)
    slow_band = (13, 0, 16, 15)
    write_map(folder / "depot.yaml", painted(DEPOT, CELL, BLACK, racks), CELL)
    write_map(folder / "keepout.yaml", painted(DEPOT, CELL, BLACK, [spill]), CELL)
    write_map(folder / "speed.yaml", painted(DEPOT, CELL, HALF_DARK, [slow_band]), CELL, mode="scale")
    write_lattice(folder / "lattice.json", lattice(CELL, radius=1.0))


def measure(command: list[str], exit_code: int = 0) -> tuple[float, float]:
    """The seconds and the peak megabytes of a process, which must end so. Linux counts the latter in kilobytes."""
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != exit_code:
        raise subprocess.CalledProcessError(process.returncode, command)
    return seconds, usage.ru_maxrss / KILOBYTES_IN_A_MEGABYTE


def main(program: str) -> None:
    print("| work | seconds | peak MB |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        write_depot(Path(folder))
        path = Path(folder, "job.json")
        for name, level in JOBS.items():
            path.write_text(json.dumps(level))
            runs = [measure([program, "solve", str(path), "--threads", "1"]) for _ in range(RUNS)]
            seconds, megabytes = (statistics.median(figures) for figures in zip(*runs, strict=True))
            print(f"| {name} | {seconds:.2f} | {megabytes:.0f} |")


if __name__ == "__main__":
    main(sys.argv[1])
