#include <array>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    for (int rows, columns, count; cin >> rows >> columns && rows;) {
        vector<string> doors(rows);
        for (auto &row : doors) cin >> row;
        cin >> count;
        vector<int> treasure(rows * columns);
        for (int i = 0, r, c; i < count && cin >> r >> c; i++) treasure[(r - 1) * columns + c - 1] = 1 << i;
        vector<bool> seen(4 * rows * columns << count);
        vector<array<int, 4>> queue{{0, 0, 0, 0}};
        for (size_t i = 0;; i++) {
            auto [r, c, held, ticks] = queue[i];
            if (r < 0 || c < 0 || r >= rows || c >= columns) continue;
            held |= treasure[r * columns + c];
            int state = (held * rows + r) * columns + c, way = (string("NESW").find(doors[r][c]) + ticks) % 4;
            if (state + 1 == rows * columns << count) { cout << ticks << '\n'; break; }
            if (seen[4 * state + way]) continue;
            seen[4 * state + way] = true;
            queue.push_back({r, c, held, ticks + 1});
            queue.push_back({r + (way == 2) - (way == 0), c + (way == 1) - (way == 3), held, ticks + 1});
        }
    }
}
