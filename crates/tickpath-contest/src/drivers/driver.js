// Follows a submitted `function solution(board)`, and calls it on each board.
/* global solution */
(() => {
  if (typeof solution !== "function") process.exit(97);
  const files = require("fs");
  for (const line of files.readFileSync("boards.txt", "utf8").trim().split("\n")) {
    const [side, ...cells] = line.trim().split(" ").map(Number);
    const board = Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side));
    files.appendFileSync("answers.txt", `${JSON.stringify(solution(board))}\n`);
  }
})();
