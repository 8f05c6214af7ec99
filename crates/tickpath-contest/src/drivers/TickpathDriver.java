// Calls a submitted `class Solution { int solution(int[][]) }` on each board.
class TickpathDriver {
    public static void main(java.lang.String[] arguments) throws java.lang.Exception {
        try (java.io.PrintStream answers = new java.io.PrintStream(new java.io.FileOutputStream("answers.txt"), true)) {
            for (java.lang.String line : java.nio.file.Files.readAllLines(java.nio.file.Paths.get("boards.txt"))) {
                java.lang.String[] numbers = line.trim().split(" ");
                int side = java.lang.Integer.parseInt(numbers[0]);
                int[][] board = new int[side][side];
                for (int i = 0; i < side * side; i++) board[i / side][i % side] = numbers[i + 1].charAt(0) - '0';
                answers.println(new Solution().solution(board));
            }
        }
    }
}
