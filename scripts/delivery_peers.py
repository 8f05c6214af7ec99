"""Prints the table of pick-up and delivery in docs/performance.md. It needs tickpath and ortools.

Random pairs of cells lie on open floor. A body leaves a corner, carries each load, and comes back.
"""

import random

import numpy as np
from ortools.constraint_solver import pywrapcp, routing_enums_pb2

import tickpath

SIDE = 100
PAIRS = 100
SECONDS = 5
HOME = (0, 0)
CAPACITIES = {"1": 1, "4": 4, "no limit": PAIRS}
STARTS = ["PARALLEL_CHEAPEST_INSERTION", "LOCAL_CHEAPEST_INSERTION"]

Cell = tuple[int, int]


def ours(pairs: list[tuple[Cell, Cell]], capacity: int) -> tickpath.Result:
    jobs = [{"from": pick, "to": drop} for pick, drop in pairs]
    level = {"map": np.zeros((SIDE, SIDE), dtype=bool), "body": {"capacity": capacity}, "job": jobs}
    return tickpath.solve(level, start=HOME, goal=HOME, time_limit=SECONDS, threads=1)


def by_or_tools(pairs: list[tuple[Cell, Cell]], capacity: int, start: str) -> int:
    """Guided local search on the matrix of distances. Each pick and each drop takes a tick."""
    cells = np.array([HOME, *(cell for pair in pairs for cell in pair)])
    nodes = pywrapcp.RoutingIndexManager(len(cells), 1, 0)
    model = pywrapcp.RoutingModel(nodes)
    distances = model.RegisterTransitMatrix(np.abs(cells[:, None] - cells).sum(axis=2).tolist())
    model.SetArcCostEvaluatorOfAllVehicles(distances)
    model.AddVectorDimension([0, *[1, -1] * len(pairs)], capacity, True, "load")
    model.AddConstantDimension(1, len(cells) + 1, True, "order")
    order = model.GetDimensionOrDie("order")
    for node in range(1, len(cells), 2):
        pick, drop = nodes.NodeToIndex(node), nodes.NodeToIndex(node + 1)
        model.AddPickupAndDelivery(pick, drop)
        model.solver().Add(order.CumulVar(pick) <= order.CumulVar(drop))
    options = pywrapcp.DefaultRoutingSearchParameters()
    options.first_solution_strategy = getattr(routing_enums_pb2.FirstSolutionStrategy, start)
    options.local_search_metaheuristic = routing_enums_pb2.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    options.time_limit.seconds = SECONDS
    return int(model.SolveWithParameters(options).ObjectiveValue()) + 2 * len(pairs)


def main() -> None:
    rng = random.Random(1)
    cells = [(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(2 * PAIRS)]
    pairs = list(zip(cells[:PAIRS], cells[PAIRS:], strict=True))
    print("| capacity | tickpath's ticks | its bound | OR-Tools' ticks |\n|---|--:|--:|--:|")
    for name, capacity in CAPACITIES.items():
        result = ours(pairs, capacity)
        bound = "proved" if result.status == "solved" else f"{result.lower_bound:,}"
        theirs = min(by_or_tools(pairs, capacity, start) for start in STARTS)
        print(f"| {name} | {result.ticks:,} | {bound} | {theirs:,} |", flush=True)


if __name__ == "__main__":
    main()
