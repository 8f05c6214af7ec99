// Calls a submitted `int solution(vector<vector<int>>)` on each board.
#define main tickpath_unused_main
#include "solution.cpp"
#undef main
#undef int

#include <cstdio>
#include <vector>

int main() {
    std::FILE *tickpath_boards = std::fopen("boards.txt", "r"), *tickpath_answers = std::fopen("answers.txt", "w");
    for (int side; std::fscanf(tickpath_boards, "%d", &side) == 1;) {
        std::vector<std::vector<int>> board(side, std::vector<int>(side));
        for (auto &row : board)
            for (int &cell : row)
                if (std::fscanf(tickpath_boards, "%d", &cell) != 1) return 1;
        std::fprintf(tickpath_answers, "%lld\n", (long long)solution(board));
        std::fflush(tickpath_answers);
    }
}
