"""Prints the table of every feature in docs/performance.md. Usage: survey.py PATH_OF_TICKPATH [PART_OF_A_ROW...]

Each row is a whole process on one thread, for a job and for one ten times its size.
"""

import json
import os
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image
from robot_times import measure

RUNS = 3
# The second has ten times the cells of the first.
SIDES = (500, 1581)
WALL_SHARE = 0.1
WHITE = 254
NO_PLAN = "the reason for no plan"
UNREACHABLE = 1
ROBOT = "body = { shape = '2x1', turn = 1 }\n"
REAL_ROBOT = """units = { cell = '10cm', tick = '10ms' }
body = { forward = '1m/s', backward = false, sideways = false, turn = '90deg/s' }
"""

Rows = list[list[int]]


def scattered(side: int) -> Rows:
    """1 for a wall. Two corners are clear."""
    rng = random.Random(side)
    return [[int(rng.random() < WALL_SHARE and 8 < x + y < 2 * side - 8) for x in range(side)] for y in range(side)]


def drawn(rows: Rows, symbols: str = ".#", separator: str = "") -> str:
    return "".join(separator.join(symbols[cell] for cell in row) + "\n" for row in rows)


def write_maps(rows: Rows) -> None:
    """The same walls in each format."""
    side = len(rows)
    tiles = [cell for row in rows for cell in row]
    Path("map.txt").write_text(drawn(rows))
    Path("map.csv").write_text(drawn(rows, "01", ","))
    Path("map.json").write_text(json.dumps(rows))
    Path("map.map").write_text(f"type octile\nheight {side}\nwidth {side}\nmap\n{drawn(rows, '.@')}")
    picture = Image.frombytes("L", (side, side), bytes(0 if wall else WHITE for wall in tiles))
    picture.save("map.png")
    picture.save("map.pgm")
    Path("map.yaml").write_text(
        "image: map.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    size = {"width": side, "height": side}
    header = {**size, "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}
    layer = {**size, "type": "tilelayer", "name": "walls", "data": tiles}
    Path("map.tmj").write_text(json.dumps({**header, "type": "map", "layers": [layer], "tilesets": []}))
    attributes = " ".join(f'{key}="{value}"' for key, value in header.items())
    data = f'<data encoding="csv">{",".join(map(str, tiles))}</data>'
    Path("map.tmx").write_text(
        f'<map version="1.10" {attributes}><layer name="walls" width="{side}" height="{side}">{data}</layer></map>'
    )


def write_levels(rows: Rows) -> None:
    side = len(rows)
    last = side - 1
    trip = f"map = '''\n{drawn(rows)}'''\nstart = {{ at = [0, 0], facing = 'east' }}\ngoal.at = [{last}, {last}]\n"
    middle = f"{{ from = [{side // 2}, 0], to = [{side // 2}, {last}] }}"
    floor = [[x, y] for y, row in enumerate(rows) for x, wall in enumerate(row) if not wall]
    cells = random.Random(side).sample(floor, 20)
    levels = {
        "trip": trip + ROBOT,
        "real": trip + REAL_ROBOT,
        "walled": trip + ROBOT + f"zone = [{{ at = {middle}, wall = true }}]\n",
        "gate": trip + f"gate = [{{ at = {middle}, period = 100, closed = {{ from = 0, to = 49 }} }}]\n",
        "items": trip + "".join(f"[[item]]\nat = {cell}\n" for cell in cells[:8]),
        "lever": trip
        + f"switch = [{{ at = {min(cells)}, flag = 'open' }}]\nbarrier = [{{ at = {middle}, on = ['open'] }}]\n",
        "fleet": f"map = '''\n{drawn(rows)}'''\n"
        + "".join(f"[[agent]]\nstart.at = {a}\ngoal.at = {b}\n" for a, b in zip(cells[:10], cells[10:], strict=True)),
        "shift": f"map = '''\n{drawn(rows)}'''\n{REAL_ROBOT}"
        + "fleet = { robots = 4, park = { from = [0, 0], to = [4, 4] } }\n"
        + f"job = [{{ rate = '60/h', from = {cells[:10]}, to = {cells[10:12]} }}]\n",
    }
    for name, text in levels.items():
        Path(f"{name}.toml").write_text(text)
    Path("points.csv").write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in cells))


def write_inputs(side: int) -> None:
    rows = scattered(side)
    write_maps(rows)
    write_levels(rows)


# A row may use the files of those above it.
ROWS = {
    "starting up": "--version",
    **{f"reading .{kind}": f"info map.{kind}" for kind in ("txt", "csv", "json", "map", "png", "yaml", "tmj", "tmx")},
    "a trip": "solve trip.toml",
    "a real robot's trip": "solve real.toml",
    "a trip through a gate": "solve gate.toml",
    "8 items": "solve items.toml",
    "a lever": "solve lever.toml",
    "10 agents": "solve fleet.toml",
    NO_PLAN: "solve walled.toml",
    "a hint": "solve trip.toml --moves east",
    "a matrix of 20 points": "matrix map.txt points.csv",
    "`analyze`": "analyze lever.toml",
    "`simulate`, 10 minutes": "simulate shift.toml --for 10min",
    "orders": "solve real.toml -o plan.orders.json",
    "`verify` of those": "verify real.toml plan.orders.json",
    **{f"writing .{kind}": f"solve trip.toml -o plan.{kind}" for kind in ("csv", "svg", "html", "gif")},
}


def run(program: str, name: str) -> tuple[float, float]:
    threads = [] if ROWS[name].startswith(("--", "info", "verify")) else ["--threads", "1"]
    return measure([program, *ROWS[name].split(), *threads], UNREACHABLE if name == NO_PLAN else 0)


def column(program: str, side: int, names: list[str]) -> list[tuple[float, float]]:
    """The best seconds of each row, and its megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        # A process's peak is never below that of its parent, so this one is kept small.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_inputs, side).result()
        return [min(run(program, name) for _ in range(RUNS)) for name in names]


def main(program: str, *parts: str) -> None:
    names = [name for name in ROWS if not parts or any(part in name for part in parts)]
    small, large = (column(program, side, names) for side in SIDES)
    print("| work | ms | ms, ten times the cells | its peak MB |\n|---|--:|--:|--:|")
    for name, (seconds, _), (more_seconds, megabytes) in zip(names, small, large, strict=True):
        print(f"| {name} | {1e3 * seconds:,.1f} | {1e3 * more_seconds:,.0f} | {megabytes:.0f} |")


if __name__ == "__main__":
    main(os.path.abspath(sys.argv[1]), *sys.argv[2:])
