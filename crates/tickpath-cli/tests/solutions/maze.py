import heapq
import sys

words = iter(sys.stdin.read().split())
while True:
    rows, columns = int(next(words)), int(next(words))
    if rows == 0:
        break
    doors = [next(words) for _ in range(rows)]
    count = int(next(words))
    treasures = {}
    for i in range(count):
        treasures[int(next(words)) - 1, int(next(words)) - 1] = 1 << i
    queue, seen, answer = [(0, 0, 0, 0)], set(), -1
    while queue:
        ticks, row, column, held = heapq.heappop(queue)
        if (row, column, held) == (rows - 1, columns - 1, 2**count - 1):
            answer = ticks
            break
        if (row, column, held) in seen:
            continue
        seen.add((row, column, held))
        for wait in range(4):
            down, right = ((-1, 0), (0, 1), (1, 0), (0, -1))[("NESW".index(doors[row][column]) + ticks + wait) % 4]
            cell = row + down, column + right
            if 0 <= cell[0] < rows and 0 <= cell[1] < columns:
                heapq.heappush(queue, (ticks + wait + 1, *cell, held | treasures.get(cell, 0)))
    print(answer)
