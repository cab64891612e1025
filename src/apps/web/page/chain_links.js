// Draws the links of a chain over the board, as arrows between candidates.
import { getContext, getElement } from './dom.js';

/** @import { Grid } from './grid.js' */
/** @import { Candidate, ChainLink } from './records.js' */

// Lengths are in cells.
const LINE_WIDTH = 0.035;
const END_GAP = 0.18;
const HEAD_LENGTH = 0.14;
const CURVE_OFFSET = 0.16; // keeps an arrow off the candidates that are collinear with its ends
const WEAK_LINK_DASHES = [0.1, 0.08];

/**
 * Returns the mean position of `candidates`, in cells.
 * @param {Grid} grid
 * @param {Candidate[]} candidates
 */
function computeCentroid(grid, candidates) {
  const positions = candidates.map(({ cell: name, digit }) => {
    const cell = grid.parseCellName(name);
    const [x, y] = grid.getNotePosition(digit);
    return [grid.getColumn(cell) + x, grid.getRow(cell) + y];
  });
  return [0, 1].map(
    (axis) => positions.reduce((sum, position) => sum + position[axis], 0) / positions.length,
  );
}

/**
 * Replaces the displayed arrows. Strong links are solid, and weak ones dashed.
 * @param {Grid} grid
 * @param {ChainLink[]} links
 */
export function renderChainLinks(grid, links) {
  const canvas = getElement('chain-links', HTMLCanvasElement);
  canvas.hidden = !links.length;
  if (canvas.hidden) return;
  const context = getContext(canvas);
  context.reset();
  context.strokeStyle = context.fillStyle = getComputedStyle(canvas).color;
  context.lineWidth = LINE_WIDTH;
  const scale = canvas.width / grid.size;
  for (const { from, to, strong } of links) {
    const [[x, y], [endX, endY]] = [computeCentroid(grid, from), computeCentroid(grid, to)];
    const tip = Math.hypot(endX - x, endY - y) - END_GAP;
    if (tip <= END_GAP) continue; // adjacent candidates in one cell leave no room for an arrow
    context.setTransform(scale, 0, 0, scale, x * scale, y * scale);
    context.rotate(Math.atan2(endY - y, endX - x));
    context.setLineDash(strong ? [] : WEAK_LINK_DASHES);
    const controlPoint = `${tip / 2} ${CURVE_OFFSET * Math.min(tip, 2)}`;
    context.stroke(new Path2D(`M${END_GAP} 0Q${controlPoint} ${tip - HEAD_LENGTH / 2} 0`));
    context.fill(new Path2D(`M${tip} 0l${-HEAD_LENGTH} ${HEAD_LENGTH / 2}v${-HEAD_LENGTH}z`));
  }
}
