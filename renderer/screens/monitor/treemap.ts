import { hierarchy, treemap, treemapBinary } from 'd3-hierarchy';
import type { Size } from '../../ui/useElementSize.ts';

export interface Rectangle extends Size {
  left: number;
  top: number;
}

interface Node {
  weight: number;
  children?: Node[];
}

/** A tile carries a line of text, so it is best about twice as wide as high. */
const TILE_ASPECT_RATIO = 2;

/** One rectangle for each weight, in the same order, with an area in proportion to it. */
export function layOutTiles(weights: number[], { width, height }: Size): Rectangle[] {
  const root = hierarchy<Node>({ weight: 0, children: weights.map((weight) => ({ weight })) }).sum(
    ({ weight }) => weight,
  );
  // d3 aims at squares, so it is given a narrower box, and the result is stretched.
  const layout = treemap<Node>()
    .tile(treemapBinary)
    .size([width / TILE_ASPECT_RATIO, height]);
  return (layout(root).children ?? []).map(({ x0, y0, x1, y1 }) => ({
    left: x0 * TILE_ASPECT_RATIO,
    top: y0,
    width: (x1 - x0) * TILE_ASPECT_RATIO,
    height: y1 - y0,
  }));
}
