"""Writes the map, masks and lattice of examples/robot. The Python tests make theirs with the same functions."""

import itertools
import json
import math
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

Pose = tuple[float, float, float]

WHITE = 255
BLACK = 0

# Each heading points at a near cell, so that a straight move ends on the grid. They go anticlockwise, with y up.
FIRST_QUARTER = [(1, 0), (2, 1), (1, 1), (1, 2)]
HALF = FIRST_QUARTER + [(-y, x) for x, y in FIRST_QUARTER]
DIRECTIONS = HALF + [(-x, -y) for x, y in HALF]
HEADINGS = [math.atan2(y, x) % math.tau for x, y in DIRECTIONS]
QUARTER = len(FIRST_QUARTER)


def write_map(
    path: Path, greys: ArrayLike, resolution: float, origin: tuple[float, float] = (0, 0), mode: str = "trinary"
) -> str:
    """Writes a ROS map or mask, with its image beside it. In `scale` mode, a pixel's value is its darkness in %."""
    image = path.with_suffix(".png")
    Image.fromarray(np.array(greys, dtype=np.uint8)).save(image, optimize=True)
    free, occupied = (0.0, 1.0) if mode == "scale" else (0.196, 0.65)
    path.write_text(
        f"image: {image.name}\nmode: {mode}\nresolution: {resolution}\norigin: [{origin[0]}, {origin[1]}, 0]\n"
        f"negate: 0\noccupied_thresh: {occupied}\nfree_thresh: {free}\n"
    )
    return str(path)


def angle_between(start: float, end: float) -> float:
    """The shorter turn from one yaw to another: anticlockwise is positive."""
    return math.remainder(end - start, math.tau)


def primitive(start: int, end: int, poses: list[Pose], radius: float = 0.0, arc: float = 0.0) -> dict[str, Any]:
    """One motion in Nav2's format, whose poses leave out the origin."""
    points = [(0.0, 0.0)] + [(x, y) for x, y, _ in poses]
    length = sum(itertools.starmap(math.dist, itertools.pairwise(points)))
    return {
        "start_angle_index": start,
        "end_angle_index": end,
        "left_turn": angle_between(HEADINGS[start], HEADINGS[end]) >= 0,
        "trajectory_radius": round(radius, 5),
        "trajectory_length": round(length, 5),
        "arc_length": round(arc, 5),
        "straight_length": round(max(length - arc, 0.0), 5),
        "poses": [[round(x, 5), round(y, 5), yaw % math.tau] for x, y, yaw in poses],
    }


def slide(heading: int, towards: int, cell: float) -> dict[str, Any]:
    """A straight move that keeps its heading: ahead, or a sidestep."""
    x, y = DIRECTIONS[towards % len(DIRECTIONS)]
    return primitive(heading, heading, [(x * cell * part, y * cell * part, HEADINGS[heading]) for part in (0.5, 1)])


def spin(start: int, end: int) -> dict[str, Any]:
    """A turn on the spot."""
    halfway = HEADINGS[start] + angle_between(HEADINGS[start], HEADINGS[end]) / 2
    return primitive(start, end, [(0, 0, halfway), (0, 0, HEADINGS[end])])


def bend(start: int, end: int, cell: float, least_radius: float) -> dict[str, Any]:
    """Two straight legs that end on the grid, one along each heading, with their corner rounded off by an arc."""
    yaw = HEADINGS[start]
    turn = angle_between(yaw, HEADINGS[end])
    tangent_per_radius = math.tan(abs(turn) / 2)

    def leg(heading: int) -> float:
        stride = math.hypot(*DIRECTIONS[heading]) * cell
        return math.ceil(least_radius * tangent_per_radius / stride) * stride

    tangent = min(leg(start), leg(end))
    radius = tangent / tangent_per_radius
    lead_in = leg(start) - tangent
    arc = radius * abs(turn)
    length = lead_in + arc + leg(end) - tangent

    def pose_after(distance: float) -> Pose:
        before = min(distance, lead_in)
        on_arc = min(distance - before, arc)
        after = distance - before - on_arc
        now = yaw + turn * on_arc / arc
        to_the_left = math.copysign(radius, turn)
        x = before * math.cos(yaw) + to_the_left * (math.sin(now) - math.sin(yaw)) + after * math.cos(now)
        y = before * math.sin(yaw) - to_the_left * (math.cos(now) - math.cos(yaw)) + after * math.sin(now)
        return x, y, now

    count = math.ceil(length / cell) + 1
    poses = [pose_after(length * index / count) for index in range(1, count + 1)]
    poses[-1] = (*poses[-1][:2], HEADINGS[end])
    return primitive(start, end, poses, radius, arc)


def lattice(cell: float, radius: float, *, spins: bool = False, sidesteps: bool = False) -> dict[str, Any]:
    """A lattice of 16 headings. Each goes straight on, and bends to its two neighbours no tighter than `radius`."""
    primitives = []
    for heading in range(len(HEADINGS)):
        neighbours = [(heading + side) % len(HEADINGS) for side in (-1, 1)]
        primitives.append(slide(heading, heading, cell))
        primitives += [bend(heading, end, cell, radius) for end in neighbours]
        if spins:
            primitives += [spin(heading, end) for end in neighbours]
        if sidesteps:
            primitives += [slide(heading, heading + side, cell) for side in (-QUARTER, QUARTER)]
    return {
        "version": 1.0,
        "lattice_metadata": {
            "motion_model": "omni" if sidesteps else "diff" if spins else "ackermann",
            "turning_radius": radius,
            "grid_resolution": cell,
            "num_of_headings": len(HEADINGS),
            "heading_angles": HEADINGS,
            "number_of_trajectories": len(primitives),
        },
        "primitives": [{"trajectory_id": index, **each} for index, each in enumerate(primitives)],
    }


def write_lattice(path: Path, content: dict[str, Any]) -> str:
    """Writes a lattice with one primitive to a line."""
    path.write_text(json.dumps(content).replace('{"trajectory_id"', '\n{"trajectory_id"').replace(" \n", "\n") + "\n")
    return str(path)


def painted(
    size: tuple[float, float], cell: float, grey: int, boxes: list[tuple[float, float, float, float]]
) -> NDArray[np.uint8]:
    """A white image with boxes of one grey, each as left, bottom, right and top in metres."""
    image = np.full((round(size[1] / cell), round(size[0] / cell)), WHITE, dtype=np.uint8)
    for box in boxes:
        left, bottom, right, top = (round(side / cell) for side in box)
        image[bottom:top, left:right] = grey
    return image[::-1]


def write_examples(folder: Path) -> None:
    """A hall of 16 m by 10 m with four racks, a spill in its southern aisle, and a slow crossing in the middle."""
    hall = (16, 10)
    cell = 0.1
    mask_cell = 0.5
    outer_walls = [(0, 0, 16, 0.2), (0, 9.8, 16, 10), (0, 0, 0.2, 10), (15.8, 0, 16, 10)]
    racks = [(3, 3, 7, 4), (9, 3, 13, 4), (3, 6.4, 7, 7.4), (9, 6.4, 13, 7.4)]
    spill = (10, 0, 11.5, 3)
    crossing = (7, 4, 9, 6.5)
    sixty_percent_dark = 102
    folder.mkdir(exist_ok=True)
    write_map(folder / "hall.yaml", painted(hall, cell, BLACK, [*outer_walls, *racks]), cell)
    write_map(folder / "keepout.yaml", painted(hall, mask_cell, BLACK, [spill]), mask_cell)
    write_map(folder / "speed.yaml", painted(hall, mask_cell, sixty_percent_dark, [crossing]), mask_cell, mode="scale")
    write_lattice(folder / "lattice.json", lattice(cell, radius=0.8))


if __name__ == "__main__":
    write_examples(Path(__file__).parents[1] / "examples/robot")
