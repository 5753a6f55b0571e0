/** Where each seat lies on the board, as shares of its width and height. */

/** For two to eight seats: clockwise from the bottom. The right side mirrors the left. */
const LEFT_SIDES = [
  [],
  [[0, 0.17]],
  [[0, 0.5]],
  [[0, 0.66], [0.14, 0.04]],
  [[0, 0.76], [0, 0.17]],
  [[0.02, 0.92], [0, 0.46], [0.22, 0]],
  [[0.02, 0.96], [0, 0.5], [0.02, 0.04]],
];

/**
 * You sit at the bottom, and the seat that you pass to is on your left.
 * @param {number} seat
 * @param {number} count
 * @param {number | null} you
 */
export function spotOf(seat, count, you) {
  const left = LEFT_SIDES[count - 2];
  const top = count % 2 ? [] : [[0.5, 0]];
  const right = left.map(([x, y]) => [1 - x, y]).reverse();
  const [x, y] = [[0.5, 1], ...left, ...top, ...right][(seat + count - (you ?? 0)) % count];
  return { x, y };
}
