#include <algorithm>
#include <array>
#include <vector>
using namespace std;

bool seen[100][100][2];

int solution(vector<vector<int>> board) {
    int n = board.size();
    auto fits = [&](int x, int y, int d) { return min(x, y) >= 0 && max(x + 1 - d, y + d) < n && !board[y][x] && !board[y + d][x + 1 - d]; };
    vector<array<int, 4>> queue{{0, 0, 0, 0}};
    for (size_t i = 0; i < queue.size(); i++) {
        auto [x, y, d, ticks] = queue[i];
        if (!fits(x, y, d) || seen[x][y][d]) continue;
        seen[x][y][d] = true;
        if (x + y == 2 * n - 3) return ticks;
        for (int s : {-1, 1}) {
            queue.push_back({x + s, y, d, ticks + 1});
            queue.push_back({x, y + s, d, ticks + 1});
            if (fits(x + s * d, y + s * (1 - d), d))
                for (int p : {0, 1}) queue.push_back({x + (d ? min(s, 0) : p), y + (d ? p : min(s, 0)), 1 - d, ticks + 1});
        }
    }
    return -1;
}

int main() { return solution({{0, 0}, {0, 0}}); }
