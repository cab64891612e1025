// Maps grid coordinates to image pixels by interpolating between the centers of the cells, so that
// drawings follow tilted and curved paper.
import { range } from './cells.js';

/** @import { GridRecord, Point } from './records.js' */

/** The side of a cell in local coordinates, which canvas fonts and cell marks use. */
export const CELL_UNITS = 100;

export class GridProjection {
  #centers;

  /** @param {Point[]} centers of the cells, row by row, in pixels */
  constructor(centers) {
    this.#centers = centers;
    this.size = Math.sqrt(centers.length);
  }

  /** @param {GridRecord} record of a grid in an image */
  static fromRecord({ cells = [] }) {
    return new GridProjection(cells.map(({ centre }) => centre));
  }

  /**
   * Returns the projection of an upright grid.
   * @param {number} size
   * @param {number} cellPixels
   * @param {number[]} origin the outer corner of r1c1, in cells
   */
  static createUpright(size, cellPixels, [left, top]) {
    return new GridProjection(
      range(size * size).map((cell) => [
        (left + (cell % size) + 0.5) * cellPixels,
        (top + Math.floor(cell / size) + 0.5) * cellPixels,
      ]),
    );
  }

  /**
   * Interpolates bilinearly, and extrapolates beyond the outer centers.
   * @param {number} x in cells from the outer corner of r1c1
   * @param {number} y
   * @returns {Point} in pixels
   */
  mapPoint(x, y) {
    const { size } = this;
    const [column, row] = [x, y].map((n) => Math.max(0, Math.min(size - 2, Math.floor(n - 0.5))));
    const [u, v] = [x - 0.5 - column, y - 0.5 - row];
    const [topLeft, topRight, bottomLeft, bottomRight] = [0, 1, size, size + 1].map(
      (offset) => this.#centers[row * size + column + offset],
    );
    /** @param {number} axis */
    const interpolate = (axis) =>
      (1 - v) * ((1 - u) * topLeft[axis] + u * topRight[axis]) +
      v * ((1 - u) * bottomLeft[axis] + u * bottomRight[axis]);
    return [interpolate(0), interpolate(1)];
  }

  /**
   * Returns the affine transform to pixels from local coordinates, whose origin is at (x, y).
   * @param {number} x in cells from the outer corner of r1c1
   * @param {number} y
   */
  getLocalTransform(x, y) {
    /** @type {(dx: number, dy: number) => number[]} */
    const computeAxis = (dx, dy) => {
      const [start, end] = [this.mapPoint(x - dx, y - dy), this.mapPoint(x + dx, y + dy)];
      return [(end[0] - start[0]) / CELL_UNITS, (end[1] - start[1]) / CELL_UNITS];
    };
    return new DOMMatrix([...computeAxis(0.5, 0), ...computeAxis(0, 0.5), ...this.mapPoint(x, y)]);
  }

  /**
   * Returns the local transform at the center of `cell`.
   * @param {number} cell
   */
  getCellTransform(cell) {
    return this.getLocalTransform((cell % this.size) + 0.5, Math.floor(cell / this.size) + 0.5);
  }

  /** The width of the central cell, in pixels. */
  get cellPixels() {
    const { a, b } = this.getLocalTransform(this.size / 2, this.size / 2);
    return CELL_UNITS * Math.hypot(a, b);
  }

  /**
   * The inverse of `mapPoint`, through the affine frame of the nearest cell.
   * @param {DOMPoint} point in pixels
   * @returns {Point} in cells from the outer corner of r1c1
   */
  unmapPoint(point) {
    const distances = this.#centers.map(([x, y]) => Math.hypot(x - point.x, y - point.y));
    const cell = distances.indexOf(Math.min(...distances));
    const { x, y } = this.getCellTransform(cell).inverse().transformPoint(point);
    return [
      (cell % this.size) + 0.5 + x / CELL_UNITS,
      Math.floor(cell / this.size) + 0.5 + y / CELL_UNITS,
    ];
  }
}
