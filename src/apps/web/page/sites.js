// The geometry of constraints by their site, such as an edge or a path. The engine states the site
// of each type, so the page knows no type.
import { range } from './cells.js';

/** @import { Shape, Site } from './geometry.js' */
/** @import { Grid } from './grid.js' */
/** @import { ListedConstraint, Point } from './records.js' */

/** A tap that is nearer than this to a cell's center picks the cell, and not its edge or corner. */
const CENTER_RADIUS = 0.22;
const MARKER_RADIUS = 0.3;
const MARGIN_MARKER_RADIUS = 0.4;

/** @type {(grid: Grid, cell: number) => Point} */
export const getCellCenter = (grid, cell) => [grid.getColumn(cell) + 0.5, grid.getRow(cell) + 0.5];

/** @type {(first: number[], second: number[]) => number} */
export const getDistance = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

/** @type {(grid: Grid, point: number[]) => number | undefined} undefined outside the grid */
export const findCellAt = ({ size }, [x, y]) =>
  Math.min(x, y) >= 0 && Math.max(x, y) < size ? Math.floor(y) * size + Math.floor(x) : undefined;

/** @type {(grid: Grid, from: number, to: number) => number[]} in columns and rows */
const getOffset = (grid, from, to) => [
  grid.getColumn(to) - grid.getColumn(from),
  grid.getRow(to) - grid.getRow(from),
];

/**
 * Returns the cells from `cell` to the border, in steps of (`dx`, `dy`).
 * @type {(grid: Grid, cell: number, step: number[]) => number[]}
 */
function listRayCells(grid, cell, [dx, dy]) {
  const [x, y] = getCellCenter(grid, cell);
  return range(grid.size).flatMap((n) => findCellAt(grid, [x + n * dx, y + n * dy]) ?? []);
}

/** @type {(grid: Grid, constraint: ListedConstraint) => number[]} */
export function getConstraintCells({ size, parseCellName }, { cells = [], line }) {
  if (!line) return cells.map(parseCellName);
  const index = Number(line.slice(1)) - 1;
  return range(size).map((n) => (line[0] === 'r' ? index * size + n : n * size + index));
}

/**
 * The inverse of `getConstraintCells`.
 * @type {(grid: Grid, site: Site, cells: number[]) => Pick<ListedConstraint, 'cells' | 'line'>}
 */
export function createLocation(grid, site, cells) {
  if (site !== 'line') return { cells: cells.map(grid.formatCellName) };
  const isRow = cells[1] === cells[0] + 1;
  return { line: isRow ? `r${grid.getRow(cells[0]) + 1}` : `c${cells[0] + 1}` };
}

/**
 * Returns the path `cells` after the user has picked `cell`. A gap is filled, so a straight run
 * needs only its end. A cell that is already on the path cuts it back to there.
 * @type {(grid: Grid, cells: number[], cell: number) => number[]}
 */
export function extendPath(grid, cells, cell) {
  if (cells.includes(cell)) return cells.slice(0, cells.indexOf(cell) + 1);
  const last = cells.at(-1);
  if (last === undefined) return [cell];
  const [dx, dy] = getOffset(grid, last, cell).map(Math.sign);
  const next = last + dy * grid.size + dx;
  return extendPath(grid, [...cells, next], cell);
}

/**
 * Returns the cells of the site that the `picked` cells determine, or undefined if they do not.
 * @type {(grid: Grid, site: Site, picked: number[]) => number[] | undefined}
 */
export function completeSite(grid, site, picked) {
  if (!picked.length) return undefined;
  if (site === 'cell') return picked.slice(0, 1);
  if (picked.length < 2) return undefined;
  if (site === 'path') return picked;
  const [first, last] = [picked[0], picked[site === 'edge' ? 1 : picked.length - 1]];
  const offset = getOffset(grid, first, last);
  const [width, height] = offset.map(Math.abs);
  if (site === 'edge') return width + height === 1 ? [first, last] : undefined;
  if (site === 'vertex') {
    const cells = [first, first + offset[0], last - offset[0], last];
    return width === 1 && height === 1 ? cells.sort((a, b) => a - b) : undefined;
  }
  if (site === 'line' ? width && height : width !== height) return undefined;
  const step = (site === 'line' ? [width, height] : offset).map(Math.sign);
  const [start] = listRayCells(grid, first, [-step[0], -step[1]]).slice(-1);
  return listRayCells(grid, start, step);
}

/**
 * Returns the cells that a single tap at `point` picks: those of the nearest edge or vertex, those
 * of the line beside a tap in the margin, or else the one cell.
 * @type {(grid: Grid, site: Site, point: number[]) => number[]}
 */
export function pickCellsAt(grid, site, point) {
  const cell = findCellAt(grid, point);
  if (cell === undefined) {
    const isInside = point.map((n) => n >= 0 && n < grid.size);
    if (site !== 'line' || !isInside.includes(true)) return [];
    const getPoint = (/** @type {number} */ n) =>
      point.map((own, axis) => (isInside[axis] ? own : n));
    return [0, 1].flatMap((n) => findCellAt(grid, getPoint(n)) ?? []);
  }
  const [x, y] = getCellCenter(grid, cell);
  const [dx, dy] = [point[0] - x, point[1] - y];
  if (Math.hypot(dx, dy) < CENTER_RADIUS || (site !== 'edge' && site !== 'vertex')) return [cell];
  const isHorizontal = Math.abs(dx) > Math.abs(dy);
  const neighbor = findCellAt(grid, [
    x + (site === 'vertex' || isHorizontal ? Math.sign(dx) : 0),
    y + (site === 'vertex' || !isHorizontal ? Math.sign(dy) : 0),
  ]);
  return neighbor === undefined ? [cell] : [cell, neighbor];
}

/**
 * Returns the points at which a constraint of `site` is drawn.
 * @type {(grid: Grid, site: Site, cells: number[]) => Point[]}
 */
export function getAnchors(grid, site, cells) {
  const centers = cells.map((cell) => getCellCenter(grid, cell));
  if (site === 'path' || centers.length < 2) return centers;
  const [[x, y], [nextX, nextY]] = centers;
  if (site === 'line' || site === 'diagonal') return [[2 * x - nextX, 2 * y - nextY]];
  const getMean = (/** @type {number} */ axis) =>
    centers.reduce((sum, center) => sum + center[axis], 0) / centers.length;
  return [[getMean(0), getMean(1)]];
}

/**
 * Returns shapes that point out a constraint: a ring at its first anchor, and a line through the
 * cells of a long one.
 * @type {(grid: Grid, site: Site, cells: number[], role: string) => Shape[]}
 */
export function createMarkerShapes(grid, site, cells, role) {
  if (!cells.length) return [];
  const [anchor] = getAnchors(grid, site, cells);
  const isInMargin = findCellAt(grid, anchor) === undefined;
  const radius = isInMargin ? MARGIN_MARKER_RADIUS : MARKER_RADIUS;
  /** @type {Shape[]} */
  const shapes = [{ kind: 'circle', role, centre: anchor, radius, filled: false }];
  if (site === 'path' || isInMargin) {
    shapes.push({ kind: 'polyline', role, points: cells.map((cell) => getCellCenter(grid, cell)) });
  }
  return shapes;
}
