const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).reverse();
for (let rows = +words.pop(), columns = +words.pop(); rows; rows = +words.pop(), columns = +words.pop()) {
  const doors = Array.from({ length: rows }, () => words.pop()).join("");
  const [count, cells] = [+words.pop(), rows * columns];
  const treasure = new Uint8Array(cells);
  for (let i = 0; i < count; i++) treasure[(words.pop() - 1) * columns + (words.pop() - 1)] = 1 << i;
  const [reached, end] = [new Int32Array(cells << count).fill(-1), (cells << count) - 1];
  let [front, ticks] = [[0], (reached[0] = 0)];
  for (; reached[end] < 0; ticks++) {
    const next = front.filter((state) => ticks - reached[state] < 3);
    for (const state of front) {
      const [cell, way] = [state % cells, ("NESW".indexOf(doors[state % cells]) + ticks) % 4];
      const [row, column] = [Math.floor(cell / columns) + [-1, 0, 1, 0][way], (cell % columns) + [0, 1, 0, -1][way]];
      const after = (Math.floor(state / cells) | treasure[row * columns + column]) * cells + row * columns + column;
      if (row < 0 || column < 0 || row >= rows || column >= columns || reached[after] >= 0) continue;
      reached[after] = ticks + 1;
      next.push(after);
    }
    front = next;
  }
  console.log(ticks);
}
