import java.util.*;

class Solution {
    int[][] board;

    boolean fits(int x, int y, int d) {
        return Math.min(x, y) >= 0 && Math.max(x + 1 - d, y + d) < board.length && board[y][x] + board[y + d][x + 1 - d] == 0;
    }

    public int solution(int[][] board) {
        this.board = board;
        Set<List<Integer>> seen = new HashSet<>();
        for (Deque<int[]> queue = new ArrayDeque<>(List.of(new int[4])); !queue.isEmpty();) {
            int[] state = queue.poll();
            int x = state[0], y = state[1], d = state[2], next = state[3] + 1;
            if (!fits(x, y, d) || !seen.add(List.of(x, y, d))) continue;
            if (x + y == 2 * board.length - 3) return state[3];
            for (int s = -1; s < 2; s += 2) {
                queue.add(new int[] {x + s, y, d, next});
                queue.add(new int[] {x, y + s, d, next});
                for (int p = 0; p < 2 && fits(x + s * d, y + s * (1 - d), d); p++)
                    queue.add(new int[] {x + (d == 1 ? Math.min(s, 0) : p), y + (d == 1 ? p : Math.min(s, 0)), 1 - d, next});
            }
        }
        return -1;
    }
}
