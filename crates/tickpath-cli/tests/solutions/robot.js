/* exported solution */
function solution(board) {
  const n = board.length;
  const fits = (x, y, d) => board[y]?.[x] === 0 && board[y + d]?.[x + 1 - d] === 0;
  const queue = [[0, 0, 0, 0]];
  const seen = new Set();
  for (const [x, y, d, ticks] of queue) {
    if (!fits(x, y, d) || seen.has((y * n + x) * 2 + d)) continue;
    seen.add((y * n + x) * 2 + d);
    if (x + y === 2 * n - 3) return ticks;
    for (const s of [-1, 1]) {
      queue.push([x + s, y, d, ticks + 1], [x, y + s, d, ticks + 1]);
      if (!fits(x + s * d, y + s * (1 - d), d)) continue;
      for (const p of [0, 1]) queue.push([x + (d ? Math.min(s, 0) : p), y + (d ? p : Math.min(s, 0)), 1 - d, ticks + 1]);
    }
  }
  return -1;
}
