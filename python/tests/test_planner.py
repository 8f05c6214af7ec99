import pickle
import threading

import numpy as np
import pytest

import tickpath


def test_updates_match_a_rebuilt_planner():
    random = np.random.default_rng(0)
    board, costs = np.zeros((20, 90), dtype=bool), np.ones((20, 90), dtype=int)
    planner = tickpath.Planner(board, body="2x1", turn=1)
    for _ in range(30):
        x, y = np.unique(random.integers((2, 0), (90, 20), (9, 2)), axis=0).T
        board[y, x], costs[y, x] = random.random(len(x)) < 0.5, random.integers(1, 4, len(x))
        planner.update(np.stack([x, y], axis=1).astype(np.uint64), wall=board[y, x], cost=costs[y, x])
        expected = tickpath.Planner(board, costs=costs, body="2x1", turn=1).field((0, 0))
        assert (planner.field((0, 0)) == expected).all()
    assert (pickle.loads(pickle.dumps(planner)).field((0, 0)) == expected).all()


def test_a_cost_leaves_walls_unless_the_map_was_costs_alone():
    on_board = tickpath.Planner([[0, 1, 0]])
    on_board.update((1, 0), cost=5)
    assert on_board.is_wall((1, 0))
    on_board.update((1, 0), wall=False)
    assert on_board.solve((0, 0), (2, 0)).ticks == 6
    with pytest.raises(tickpath.InputError, match="wall=True"):
        on_board.update((1, 0), cost=np.inf)

    alone = tickpath.Planner(costs=[[0.1, np.inf, 0.1]], scale=10)
    alone.update((1, 0), cost=0.5)
    assert alone.solve((0, 0), (2, 0)).ticks == 6
    alone.update((1, 0), cost=np.inf)
    assert alone.is_wall((1, 0))


@pytest.mark.parametrize(
    ("cells", "change", "words"),
    [
        ((1, 0), {}, "wall= or cost="),
        ([(1, 0), (3, 0)], {"wall": True}, "off the map"),
        ([(1, 0), (2**40, 0)], {"wall": True}, "off the map"),
        ((1, 0), {"wall": [True, False]}, "one for each"),
        ((1.5, 0), {"wall": True}, "whole numbers"),
        ((1, 0), {"wall": "yes"}, "True or False"),
    ],
)
def test_a_bad_update_changes_nothing(cells, change, words):
    planner = tickpath.Planner("...")
    with pytest.raises(tickpath.InputError, match=words):
        planner.update(cells, **change)
    assert not planner.is_wall((1, 0))


def test_a_query_has_its_own_facing_and_tick():
    level = {
        "map": "....\n....",
        "body": {"shape": "2x1", "turn": 5},
        "gate": [{"at": [3, 0], "closed": {"from": 0, "to": 9}}],
    }
    planner = tickpath.Planner(level)
    ticks = planner.ticks((0, 0), (3, 0), facing=["east", "east", "south"], tick=[0, 20, 20])
    assert ticks.tolist() == [10, 2, 3]
    result = planner.solve((0, 0), (3, 0), facing="south", tick=20)
    assert (result.start.facing, result.start.tick, result.ticks) == ("south", 20, 3)
    assert "illegal" not in pickle.loads(pickle.dumps(result))._repr_svg_()
    with pytest.raises(tickpath.InputError, match="query 1"):
        planner.ticks([(0, 0), (0, 1)], (3, 0), facing="south")
    assert planner.ticks([(0, 0), (0, 1)], (3, 1), facing="south", invalid=-2).tolist() == [7, -2]


def test_a_matrix_of_a_large_body_is_symmetric():
    matrix = tickpath.Planner(np.zeros((9, 9)), body="3x2", turn=9).matrix([(0, 0), (1, 0), (6, 7), (0, 0)])
    assert matrix.tolist() == [[0, 1, 13, 0], [1, 0, 12, 1], [13, 12, 0, 13], [0, 1, 13, 0]]


def test_an_unreachable_result_keeps_its_map():
    planner = tickpath.Planner("....")
    planner.update((2, 0), wall=True)
    result = planner.solve((0, 0), (3, 0), nearest=True)
    planner.update((2, 0), wall=False)
    for copy in (result, pickle.loads(pickle.dumps(result))):
        assert (copy.steps, copy.reason.cell, copy.nearest.poses.tolist()) == ([], (1, 0), [[0, 0], [1, 0]])
        assert "#" in copy.to_text().splitlines()[0]
    assert tickpath.solve("@.#!", nearest=True).nearest.ticks == 1
    assert tickpath.solve("@.#!").nearest is None


def test_one_thread_may_update_while_others_ask():
    planner, answers = tickpath.Planner(np.zeros((2, 3))), set()

    def ask():
        answers.update(planner.solve((0, 0), (2, 0)).ticks for _ in range(300))

    threads = [threading.Thread(target=ask) for _ in range(2)]
    for thread in threads:
        thread.start()
    for turn in range(300):
        planner.update((1, 0), wall=turn % 2 == 0)
    for thread in threads:
        thread.join()
    assert answers and answers <= {2, 4}


def test_a_point_is_reached_in_its_own_facing():
    planner = tickpath.Planner(np.zeros((4, 8)), turn=5)
    assert planner.matrix([(0, 0), (3, 0)], facing=["east", "west"]).tolist() == [[0, 13], [13, 0]]


def test_a_planner_outlives_its_levels_start_and_verifies_its_own_plans():
    planner = tickpath.Planner("@...!")
    planner.update(zip([0], [0], strict=True), wall=True)
    result = pickle.loads(pickle.dumps(planner)).solve((1, 0), (4, 0), tick=5)
    assert planner.verify(result)
    planner.update((3, 0), wall=True)
    assert planner.verify(result).step == 2


@pytest.mark.parametrize("goal", [(4, 0), [(4, 0), (0, 1)], np.array([[4, 0], [3, 1]]), ["4,0", (0, 1)]])
def test_solve_takes_what_a_planner_takes(goal):
    level = {"map": ".....\n.....", "gate": [{"at": [0, 1], "closed": {"from": 0, "to": 9}}]}
    query = {"facing": "south", "tick": 7, "nearest": True}
    by_planner = tickpath.Planner(level).solve((1, 0), goal, **query)
    result = tickpath.solve(level, start=(1, 0), goal=goal, **query)
    assert (result.ticks, result.start) == (by_planner.ticks, by_planner.start)
    assert result.start.tick == 7
