"""The real outline of a robot, swept finely along its plans with geometry that shares nothing with the product."""

import heapq
import itertools
import math
from dataclasses import dataclass

import numpy as np
import pytest

import tickpath
from robot_examples import BLACK, HEADINGS, WHITE, angle_between, lattice, write_lattice, write_map

CELL = 0.1
TICK = 0.01
# Touching is allowed, and a lattice file is rounded to five places.
TOUCH = 1e-4
# No point of an outline is further than this from where it is at the nearest sample, with room to spare.
SLACK = 0.01
SAMPLES_BETWEEN_POSES = 8
SPEEDS = {"forward": 1.0, "backward": 0.5, "sideways": 0.4}
QUARTER_TURN_SECONDS = 1
# A darkness of 80% leaves 20% of the forward speed.
SLOW_GREY = 51
SPEED_LIMIT = 0.2


@dataclass
class Outline:
    """All points within `pad` of a polygon, and the keys of `[body]` that say so."""

    corners: np.ndarray
    pad: float
    keys: dict

    def overlaps(self, poses, middles, half_side):
        """For each square, whether the outline meets it in any of the poses."""
        turned = np.exp(1j * poses[:, 2:]) * (self.corners @ [1, 1j]) + poses[:, :1] + 1j * poses[:, 1:2]
        # Points are complex numbers, seen from a square's middle. The axes are square, pose and edge.
        start = turned - (middles @ [1, 1j])[:, None, None]
        end = np.roll(start, 1, axis=2)
        edge = end - start
        cross = (start.conj() * end).imag

        # An edge meets a square unless x, y or its own normal separates them.
        meets = abs(cross) <= half_side * (abs(edge.real) + abs(edge.imag))
        for part in (np.real, np.imag):
            meets &= abs(part(start + end)) <= 2 * half_side + abs(part(edge))
        # A square that no edge meets may lie wholly inside: then a ray from its middle crosses an odd number.
        crosses_ray = ((start.imag > 0) != (end.imag > 0)) & (cross * edge.imag > 0)
        is_inside = crosses_ray.sum(axis=2) % 2 == 1

        if self.pad:
            # The nearest two points include a corner of the polygon or of the square.
            outside = [np.maximum(abs(part(start)) - half_side, 0) for part in (np.real, np.imag)]
            meets |= np.hypot(*outside) < self.pad
            for corner in half_side * np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]):
                along = ((corner - start) * edge.conj()).real / np.maximum(abs(edge) ** 2, 1e-18)
                meets |= abs(start + along.clip(0, 1) * edge - corner) < self.pad
        return (meets.any(axis=2) | is_inside).any(axis=1)

    def cells(self, poses, growth=-TOUCH):
        """The cells that it meets, each grown on every side. Cell (0, 0) begins at the origin, and y is up."""
        reach = np.hypot(*self.corners.T).max() + self.pad + SLACK
        low = np.floor((poses[:, :2].min(axis=0) - reach) / CELL).astype(int)
        high = np.floor((poses[:, :2].max(axis=0) + reach) / CELL).astype(int)
        near = np.array(list(itertools.product(*map(range, low, high + 1))))
        return set(map(tuple, near[self.overlaps(poses, (near + 0.5) * CELL, CELL / 2 + growth)].tolist()))


def rectangle(random):
    length, width = random.integers(12, 45), random.integers(8, 30)
    corners = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]]) * [length, width] / 200
    return Outline(corners, 0, {"shape": f"{length}cm x {width}cm"})


def disc(random):
    radius = random.integers(4, 20) / 100 + 0.003
    return Outline(np.zeros((1, 2)), radius, {"radius": radius})


def star(random):
    """A polygon that is mostly concave, in either winding, and need not hold the point that it moves about."""
    count = random.integers(4, 9)
    angles = (np.arange(count) + random.uniform(0, 0.8, count)) * math.tau / count * random.choice([-1, 1])
    radii = random.uniform(0.04, 0.22, (count, 1))
    corners = (radii * np.column_stack([np.cos(angles), np.sin(angles)]) + random.uniform(-0.1, 0.1, 2)).round(3)
    return Outline(corners, 0, {"footprint": corners.tolist()})


def with_margin(outline, random):
    centimetres = random.integers(1, 7)
    return Outline(outline.corners, outline.pad + centimetres / 100, {**outline.keys, "margin": f"{centimetres}cm"})


def finely(poses):
    """Poses in between, along straight lines and by the shorter turn."""
    poses = np.array(poses, dtype=float)
    poses[:, 2] = np.unwrap(poses[:, 2])
    moments = np.linspace(0, len(poses) - 1, (len(poses) - 1) * SAMPLES_BETWEEN_POSES + 1)
    return np.column_stack([np.interp(moments, range(len(poses)), column) for column in poses.T])


@dataclass
class Motion:
    start: int
    end: int
    shift: tuple[int, int]
    poses: np.ndarray
    ticks: int


def whole_ticks(seconds):
    return math.ceil(seconds / TICK - 1e-6)


def motions_of(content):
    """What a vehicle with every speed can do on a lattice, with poses that begin at the origin."""
    half_turn = len(HEADINGS) // 2
    for primitive in content["primitives"]:
        start, end = primitive["start_angle_index"], primitive["end_angle_index"]
        poses = np.array([[0, 0, HEADINGS[start]], *primitive["poses"]])
        x, y, _ = poses[-1]
        shift = (round(x / CELL), round(y / CELL))
        length = np.hypot(*np.diff(poses[:, :2], axis=0).T).sum()
        if length == 0:
            quarters = abs(angle_between(HEADINGS[start], HEADINGS[end])) / (math.pi / 2)
            yield Motion(start, end, shift, poses, whole_ticks(quarters * QUARTER_TURN_SECONDS))
        elif abs(angle_between(HEADINGS[start], math.atan2(y, x))) > math.pi / 3:
            yield Motion(start, end, shift, poses, whole_ticks(length / SPEEDS["sideways"]))
        else:
            yield Motion(start, end, shift, poses, whole_ticks(length / SPEEDS["forward"]))
            opposite = [(heading + half_turn) % len(HEADINGS) for heading in (start, end)]
            tail_first = np.add(poses, [0, 0, math.pi])
            yield Motion(*opposite, shift, tail_first, whole_ticks(length / SPEEDS["backward"]))


class Site:
    """A random square map with both masks, and a trip between two of its corners."""

    def __init__(self, folder, random, side, pillars):
        self.side = side
        self.start = (5, 5)
        self.goal = (side - 6, side - 6)
        self.floor = set(itertools.product(range(side), repeat=2))
        away = sorted(cell for cell in self.floor if min(math.dist(cell, self.start), math.dist(cell, self.goal)) > 5)
        chosen = [tuple(cell) for cell in random.permutation(away)[: 2 * pillars].tolist()]
        walls, kept_out = chosen[:pillars], chosen[pillars:]
        self.floor -= set(chosen)
        band = int(random.integers(5, side - 5))
        self.slow = {(x, band) for x in range(random.integers(side // 2, side + 1))}
        self.map = {
            "file": write_map(folder / "site.yaml", self.image(walls, BLACK), CELL),
            "keepout": write_map(folder / "keepout.yaml", self.image(kept_out, BLACK), CELL),
            "speed": {"file": write_map(folder / "speed.yaml", self.image(self.slow, SLOW_GREY), CELL, mode="scale")},
        }

    def image(self, cells, grey):
        image = np.full((self.side, self.side), WHITE)
        for x, y in cells:
            image[y, x] = grey
        return image[::-1]

    def solve(self, body, facing):
        start, goal = ({"metres": [round((part + 0.5) * CELL, 2) for part in at]} for at in (self.start, self.goal))
        trip = {"start": {"at": start, "facing": facing}, "goal": {"at": goal, "cover": "center"}}
        return tickpath.solve({"map": self.map, "units": {"tick": f"{TICK}s"}, "body": body, **trip})

    def check(self, outline, result, poses_between):
        """Asserts that a plan is safe, and counts its moves that end in the slow band."""
        slowed = 0
        for before, after in itertools.pairwise([result.start, *result.steps]):
            poses = finely(poses_between(before, after))
            assert outline.cells(poses) <= self.floor, (outline.keys, before, after)
            if outline.cells(poses[-1:]) & self.slow:
                speed = math.dist(before.center_m, after.center_m) / (after.seconds - before.seconds)
                assert speed <= SPEED_LIMIT + 1e-6, (outline.keys, before, after)
                slowed += 1
        return slowed


def vehicle(folder, content, outline):
    speeds = {name: f"{speed}m/s" for name, speed in SPEEDS.items()}
    motions = list(motions_of(content))
    gears = {
        "turn": any(motion.shift == (0, 0) for motion in motions) and f"{QUARTER_TURN_SECONDS}s",
        "sideways": any(motion.start == 0 and motion.shift == (0, 1) for motion in motions) and speeds["sideways"],
    }
    file = write_lattice(folder / "lattice.json", content)
    return {"lattice": file, "straights": False, **speeds, **gears, **outline.keys}


def heading_of(step):
    return min(range(len(HEADINGS)), key=lambda heading: abs(angle_between(HEADINGS[heading], step.yaw)))


def test_the_sweep_itself():
    bar = Outline(np.array([[0.1, 0.04], [-0.1, 0.04], [-0.1, -0.04], [0.1, -0.04]]), 0, {})
    east, north = [0.05, 0.05, 0], [0.05, 0.05, math.pi / 2]
    assert bar.cells(np.array([east])) == {(-1, 0), (0, 0), (1, 0)}
    assert bar.cells(finely([east, north])) == set(itertools.product([-1, 0, 1], repeat=2)) - {(-1, 1), (1, -1)}
    # The corners of its own cell are 7.07 cm away.
    assert len(Outline(np.zeros((1, 2)), 0.07, {}).cells(np.array([east]))) == 5
    assert len(Outline(np.zeros((1, 2)), 0.072, {}).cells(np.array([east]))) == 9
    assert len(Outline(bar.corners * [2.5, 6.25], 0, {}).cells(np.array([east]))) == 25


@pytest.mark.parametrize("draw", [rectangle, disc, star])
def test_a_vehicle_touches_no_wall_and_keeps_the_limit(tmp_path, draw):
    solved = slowed = 0
    for seed in range(8):
        random = np.random.default_rng(seed)
        outline = with_margin(draw(random), random) if seed % 2 else draw(random)
        content = lattice(CELL, random.choice([0.3, 0.6]), spins=seed % 3 > 0, sidesteps=seed % 3 > 1)
        motions = {(motion.start, motion.end, motion.shift): motion for motion in motions_of(content)}

        def poses_between(before, after, motions=motions):
            shift = tuple(round(part / CELL) for part in np.subtract(after.center_m, before.center_m))
            return np.add(motions[heading_of(before), heading_of(after), shift].poses, [*before.center_m, 0])

        site = Site(tmp_path, random, side=26, pillars=5)
        result = site.solve(vehicle(tmp_path, content, outline), f"{random.integers(360)}deg")
        if result.status == "solved":
            solved += 1
            slowed += site.check(outline, result, poses_between)
    assert solved >= 4 and slowed > 0


def test_a_rectangle_on_the_grid_touches_no_wall_and_keeps_the_limit(tmp_path):
    def poses_between(before, after):
        return np.linspace([*before.center_m, before.yaw], [*after.center_m, before.yaw], 5) + np.outer(
            np.linspace(0, angle_between(before.yaw, after.yaw), 5), [0, 0, 1]
        )

    solved = slowed = 0
    for seed in range(24):
        random = np.random.default_rng(seed)
        outline = with_margin(rectangle(random), random) if seed % 2 else rectangle(random)
        body = {"forward": "1m/s", "turn": "0.2s", **outline.keys}
        if seed % 3 == 0:
            body |= {"step": "0.5m/s", "diagonal": "0.8m/s"}
        site = Site(tmp_path, random, side=26, pillars=5)
        result = site.solve(body, "east")
        if result.status == "solved":
            solved += 1
            slowed += site.check(outline, result, poses_between)
    assert solved >= 12 and slowed > 0


def moves_of(outline, content, growth):
    """For each heading, its motions from cell (0, 0), with the cells that each sweeps."""
    moves = [[] for _ in HEADINGS]
    for motion in motions_of(content):
        poses = np.add(finely(motion.poses), [CELL / 2, CELL / 2, 0])
        moves[motion.start].append((motion, outline.cells(poses, growth)))
    return moves


def dijkstra(site, moves):
    """The least ticks from the start, facing east, to the goal."""
    queue = [(0, site.start, 0)]
    settled = set()
    while queue:
        ticks, (x, y), heading = heapq.heappop(queue)
        if (x, y) == site.goal:
            return ticks
        if (x, y, heading) in settled:
            continue
        settled.add((x, y, heading))
        for motion, swept in moves[heading]:
            if all((x + dx, y + dy) in site.floor for dx, dy in swept):
                is_slow = any((x + dx, y + dy) in site.slow for dx, dy in swept)
                least = whole_ticks(motion.ticks * TICK * SPEEDS["forward"] / SPEED_LIMIT) if is_slow else 0
                there = (x + motion.shift[0], y + motion.shift[1])
                heapq.heappush(queue, (ticks + max(motion.ticks, least), there, motion.end))
    return math.inf


@pytest.mark.parametrize(("draw", "is_omni"), [(rectangle, False), (disc, False), (star, True)])
def test_a_vehicle_is_as_fast_as_dijkstra_finds(tmp_path, draw, is_omni):
    random = np.random.default_rng(1)
    outline = draw(random)
    content = lattice(CELL, 0.3, spins=is_omni, sidesteps=is_omni)
    # Sampling can miss a cell that is barely grazed, so the truth lies between a lean sweep and a generous one.
    lean, generous = (moves_of(outline, content, growth) for growth in (-TOUCH, SLACK / 4))
    pinned = 0
    for _ in range(5):
        site = Site(tmp_path, random, side=18, pillars=3)
        least, most = dijkstra(site, lean), dijkstra(site, generous)
        assert least <= (site.solve(vehicle(tmp_path, content, outline), "east").ticks or math.inf) <= most
        pinned += least == most < math.inf
    assert pinned >= 2
