// Queries on one grid's rules: its spec, together with the engine's geometry for that spec.
import { formatCellName, getEdgeCells, parseCellName, range } from './cells.js';
import { computeMargins } from './geometry.js';
import { CLASSIC_SIZE } from './records.js';
import { createMarkerShapes, getConstraintCells } from './sites.js';

/** @import { Geometry, Shape } from './geometry.js' */
/** @import { ListedConstraint, Point } from './records.js' */
/** @import { PuzzleSpec } from './spec.js' */

/** The distance of a cage's outline from the edges of its cells, as in the engine's shapes. */
const WALL_INSET = 0.1;
/** The ring around an uncertain sum, in cells from the top left corner of its cell. */
const SUM_RING = { x: 0.22, y: 0.2, radius: 0.24 };

export class Grid {
  /**
   * @param {PuzzleSpec} spec
   * @param {Geometry} geometry
   */
  constructor(spec, geometry) {
    const { size, rules, sums, uncertain } = spec;
    this.spec = spec;
    this.geometry = geometry;
    this.size = size;
    this.cells = range(size * size);
    this.digits = range(size).map((index) => index + 1);
    this.isJigsaw = rules.includes('jigsaw');
    this.isKiller = rules.includes('killer');
    /** Whether it has regions, cages or constraints, which the user edits from a cell. */
    this.hasEditableRules = this.isJigsaw || this.isKiller || spec.constraints.length > 0;
    this.isClassic = size === CLASSIC_SIZE && !rules.length;
    /** How far the shapes extend beyond the frame, in cells. */
    this.margins = computeMargins(geometry.shapes, size);
    this.notesPerRow = Math.ceil(Math.sqrt(size));
    /** One for each cage of the current rules; null for a cage without a sum. */
    this.cageSums = this.isKiller ? sums.filter((sum) => sum !== 0) : [];
    this.uncertainEdges = [
      ...(this.isJigsaw ? uncertain.regionEdges : []),
      ...(this.isKiller ? uncertain.cageEdges : []),
    ];
    this.uncertainSumCells = this.isKiller ? uncertain.sums : [];
    /**
     * The cells at which the user reviews the uncertain sums, edges and constraints: one for each.
     */
    this.reviewCells = [
      ...new Set([
        ...this.uncertainSumCells,
        ...this.uncertainEdges.map((edge) => getEdgeCells(size, edge)[0]),
        ...uncertain.constraints.map((item) => getConstraintCells(this, item)[0]),
      ]),
    ];
  }

  /** @param {number} cell */
  getRow = (cell) => Math.floor(cell / this.size);

  /** @param {number} cell */
  getColumn = (cell) => cell % this.size;

  /** @param {number} cell */
  formatCellName = (cell) => formatCellName(this.size, cell);

  /** @param {string} name such as r1c1 */
  parseCellName = (name) => parseCellName(this.size, name);

  /** @param {number} cell */
  describePosition = (cell) => `Row ${this.getRow(cell) + 1}, column ${this.getColumn(cell) + 1}`;

  /** @param {number} cell */
  getConstraints = (cell) => this.geometry.constraints.filter(({ cells }) => cells.includes(cell));

  /**
   * Returns the cells that cannot have the same digit as `cell`, and `cell` itself.
   * @param {number} cell
   */
  getPeers = (cell) =>
    new Set(this.getConstraints(cell).flatMap(({ distinct, cells }) => (distinct ? cells : [])));

  /**
   * Returns where another grid of the samurai has `cell`, or undefined if it is not shared.
   * @param {number} cell
   */
  findSharedCell = (cell) => this.geometry.samurai?.shared.find((shared) => shared.cell === cell);

  /** @param {number} partIndex a grid of the samurai, from 0 */
  getPartName = (partIndex) => this.geometry.samurai?.parts[partIndex].name ?? '';

  /** @param {number} cell */
  hasUncertainEdgeOrSum = (cell) =>
    this.uncertainSumCells.includes(cell) ||
    this.uncertainEdges.some((edge) => getEdgeCells(this.size, edge).includes(cell));

  /** @param {number} cell */
  hasUncertainConstraint = (cell) =>
    this.spec.uncertain.constraints.some((item) => getConstraintCells(this, item).includes(cell));

  /**
   * Returns the uncertain constraint that the user reviews at `cell`, if there is one.
   * @param {number} cell
   */
  findConstraintToReview = (cell) =>
    this.spec.uncertain.constraints.find((item) => getConstraintCells(this, item)[0] === cell);

  /** @param {{type: string}} constraint */
  findType = ({ type }) => this.geometry.types.find((other) => other.type === type);

  /**
   * A cage, which is not among the engine's types, is treated as a path.
   * @param {ListedConstraint} constraint
   */
  getSite = (constraint) => this.findType(constraint)?.site ?? 'path';

  /**
   * Returns the center of the note `digit` within its cell, with both coordinates from 0 to 1.
   * @param {number} digit
   * @returns {Point}
   */
  getNotePosition(digit) {
    const { notesPerRow } = this;
    const x = (((digit - 1) % notesPerRow) + 0.5) / notesPerRow;
    const y = (Math.floor((digit - 1) / notesPerRow) + 0.5) / notesPerRow;
    return this.geometry.compact ? [0.1 + 0.8 * x, 0.28 + 0.64 * y] : [x, y];
  }

  /**
   * Returns the two ends of `edge`, moved by `offset` to the right or down.
   * @param {number} edge
   * @returns {Point[]}
   */
  #getEdgePoints(edge, offset = 0) {
    const [first, second] = getEdgeCells(this.size, edge);
    const [dx, dy] = edge & 1 ? [0, offset] : [offset, 0];
    return [
      [this.getColumn(second) + dx, this.getRow(second) + dy],
      [this.getColumn(first) + 1 + dx, this.getRow(first) + 1 + dy],
    ];
  }

  /**
   * Returns the engine's shapes, and a line on both sides of each cage wall that bounds no cage
   * yet.
   * @returns {Shape[]}
   */
  getShapes() {
    const { areas, shapes } = this.geometry;
    const { cages } = areas;
    if (!this.isKiller || !cages) return shapes;
    const cagedAreas = new Set(cages.filter((_, cell) => this.spec.sums[cell] !== 0));
    const looseWalls = this.spec.cageEdges.filter((edge) => {
      const [first, second] = getEdgeCells(this.size, edge).map((cell) => cages[cell]);
      return first === second || !(cagedAreas.has(first) || cagedAreas.has(second));
    });
    /** @type {Shape[]} */
    const wallShapes = looseWalls.flatMap((edge) =>
      [-WALL_INSET, WALL_INSET].map((offset) => ({
        kind: 'polyline',
        role: 'dashed-line',
        points: this.#getEdgePoints(edge, offset),
      })),
    );
    return [...shapes, ...wallShapes];
  }

  /**
   * Returns a mark for each edge, sum and constraint that the user has yet to confirm. Confirmation
   * is state of the page, so these are not among the engine's shapes.
   * @returns {Shape[]}
   */
  createUncertaintyShapes() {
    const role = 'uncertain';
    /** @type {Shape[]} */
    const shapes = [];
    for (const edge of this.uncertainEdges) {
      shapes.push({ kind: 'polyline', role, points: this.#getEdgePoints(edge) });
    }
    for (const cell of this.uncertainSumCells) {
      const [x, y] = [this.getColumn(cell) + SUM_RING.x, this.getRow(cell) + SUM_RING.y];
      shapes.push({ kind: 'circle', role, centre: [x, y], radius: SUM_RING.radius, filled: false });
    }
    for (const item of this.spec.uncertain.constraints) {
      shapes.push(
        ...createMarkerShapes(this, this.getSite(item), getConstraintCells(this, item), role),
      );
    }
    return shapes;
  }
}
