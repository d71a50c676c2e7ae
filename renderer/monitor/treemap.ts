export interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Tiles carry a line of text, so they are best about twice as wide as high. */
const TILE_SHAPE = 2;

/**
 * Divides a rectangle among positive weights, largest first, in proportion.
 * Each cut parts the weights about evenly and runs across the longer side, which keeps the tiles compact.
 */
export function divide(weights: number[], whole: Rectangle): Rectangle[] {
  if (weights.length <= 1) return weights.map(() => whole);
  const total = weights.reduce((sum, weight) => sum + weight);
  let taken = 0;
  let count = 0;
  for (const weight of weights.slice(0, -1)) {
    if (count > 0 && taken + weight / 2 > total / 2) break;
    taken += weight;
    count++;
  }
  const [start, extent] =
    whole.width > whole.height * TILE_SHAPE ? (['left', 'width'] as const) : (['top', 'height'] as const);
  const cut = (whole[extent] * taken) / total;
  return [
    ...divide(weights.slice(0, count), { ...whole, [extent]: cut }),
    ...divide(weights.slice(count), { ...whole, [start]: whole[start] + cut, [extent]: whole[extent] - cut }),
  ];
}
