// Calls a submitted `class Solution { fun solution(board: Array<IntArray>): Int }` on each board.
object TickpathDriver {
    @JvmStatic
    fun main(arguments: Array<String>) {
        val answers = java.io.File("answers.txt")
        for (line in java.io.File("boards.txt").readLines()) {
            val numbers = line.trim().split(" ").map { it.toInt() }
            val board = numbers.drop(1).chunked(numbers[0]).map { it.toIntArray() }.toTypedArray()
            answers.appendText("${Solution().solution(board)}\n")
        }
    }
}
