"""A solution to the robot problem with a common mistake: it never moves up or left."""

from collections import deque


def solution(board: list[list[int]]) -> int:
    """Searches breadth first over the robot's first cell and the way to its second."""
    side = len(board)
    ticks = {(0, 0, 1, 0): 0}
    queue = deque(ticks)
    while queue:
        x, y, dx, dy = pose = queue.popleft()
        if x + dx == y + dy == side - 1:
            return ticks[pose]
        poses = []
        if x + 2 * dx < side and y + 2 * dy < side and not board[y + 2 * dy][x + 2 * dx]:
            poses.append((x + dx, y + dy, dx, dy))
        if x + 1 < side and y + 1 < side and not board[y + dx][x + dy] and not board[y + 1][x + 1]:
            poses += [(x + dy, y + dx, dx, dy), (x, y, dy, dx), (x + dx, y + dy, dy, dx)]
        for after in poses:
            if after not in ticks:
                ticks[after] = ticks[pose] + 1
                queue.append(after)
    return -1
