// Squares of the map, each as [x, y], and boxes of them as [left, top, right, bottom].

export const CELL = 100;

export const same = (a, b) => a[0] === b[0] && a[1] === b[1];
export const shifted = ([x, y], [dx, dy]) => [x + dx, y + dy];
export const between = ([x, y], [toX, toY]) => [toX - x, toY - y];

export function bounds(cells) {
  const most = (pick, axis) => cells.reduce((best, cell) => pick(best, cell[axis]), cells[0][axis]);
  return [most(Math.min, 0), most(Math.min, 1), most(Math.max, 0), most(Math.max, 1)];
}

export const boxPath = ([left, top, right, bottom]) =>
  `M${left * CELL} ${top * CELL}H${(right + 1) * CELL}V${(bottom + 1) * CELL}H${left * CELL}z`;

export const cellsPath = (cells) => cells.map((cell) => boxPath([...cell, ...cell])).join("");

export const linePath = (corners) =>
  corners.map((corner, n) => boxPath(bounds([corners[Math.max(0, n - 1)], corner]))).join("");

export const feet = ([left, top, right, bottom]) =>
  `${(right - left + 1) * 10} × ${(bottom - top + 1) * 10} ft`;

export function isStraight(trail) {
  const [dx, dy] = between(trail[0], trail.at(-1));
  const off = ([x, y]) => Math.abs(x * dy - y * dx) / Math.hypot(dx, dy);
  return trail.every((cell) => off(between(trail[0], cell)) <= 1.1);
}

// The corners of a line of square turns. A hand's wobble of one square makes none.
export function cornersOf(trail) {
  const corners = [trail[0]];
  const last = trail.at(-1);
  let axis = null;
  const turnTowards = (cell) => {
    const from = corners.at(-1);
    corners.push(axis ? [from[0], cell[1]] : [cell[0], from[1]]);
  };
  for (const cell of isStraight(trail) ? [last] : trail) {
    const off = between(corners.at(-1), cell).map(Math.abs);
    if (axis === null && Math.max(...off) >= 2) axis = Number(off[1] > off[0]);
    else if (axis !== null && off[1 - axis] >= 2) {
      turnTowards(cell);
      axis = 1 - axis;
    }
  }
  turnTowards(last);
  return [...corners, last];
}
