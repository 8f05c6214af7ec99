from collections import deque


def key(pose):
    return pose


def solution(board):
    print("a debugging print", len(board))
    n = len(board)

    def fits(x, y, dx, dy):
        return min(x, y) >= 0 and max(x + dx, y + dy) < n and not board[y][x] and not board[y + dy][x + dx]

    queue, seen = deque([((0, 0, 1, 0), 0)]), {key((0, 0, 1, 0))}
    while queue:
        (x, y, dx, dy), ticks = queue.popleft()
        if x + dx == y + dy == n - 1:
            return ticks
        poses = []
        for sx, sy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            if fits(x + sx, y + sy, dx, dy):
                poses.append((x + sx, y + sy, dx, dy))
        for side in (1, -1):
            if fits(x + side * dy, y + side * dx, dx, dy):
                for pivot in (0, 1):
                    poses.append((x + pivot * dx + min(side, 0) * dy, y + pivot * dy + min(side, 0) * dx, dy, dx))
        for pose in poses:
            if fits(*pose) and key(pose) not in seen:
                seen.add(key(pose))
                queue.append((pose, ticks + 1))
    return -1
