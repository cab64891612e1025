// The state and commands of the constraint editor, which a pointer and the keyboard share.
import {
  completeSite,
  createLocation,
  createMarkerShapes,
  extendPath,
  findCellAt,
  getAnchors,
  getCellCenter,
  getConstraintCells,
  getDistance,
  pickCellsAt,
} from './sites.js';
import { includesConstraint } from './spec.js';

/** @import { ConstraintType } from './geometry.js' */
/** @import { Puzzle } from './puzzle.js' */
/** @import { ListedConstraint } from './records.js' */

/** @typedef {Pick<ListedConstraint, 'sum' | 'digits'>} ConstraintValue */

// Distances from a tap to the anchor of a constraint that it selects, in cells. While edges or
// vertices are being added, a tap must be closer, or no edge along a line could be reached.
const HIT_RADIUS = 0.48;
const NARROW_HIT_RADIUS = 0.3;
/** A drag enters a cell this near to its center, so a diagonal stroke skips the cells beside it. */
const DRAG_RADIUS = 0.42;

export class ConstraintEditor {
  /** @type {number[]} the cells that the user has picked for a new constraint */
  pickedCells = [];
  /** @type {ListedConstraint | undefined} */
  #selection;
  /** Whether the next tap starts a new constraint, even where there is one. */
  #isAdding = false;

  /** @param {Puzzle} puzzle whose geometry has arrived */
  constructor(puzzle) {
    this.puzzle = puzzle;
    const { grid, spec } = puzzle;
    /** The type of the selection, or of the next new constraint. */
    this.type = grid.findType(spec.constraints[0] ?? {}) ?? grid.geometry.types[0];
  }

  /** Undefined if there is none, or if an undo or another tab has removed it. */
  get selection() {
    return includesConstraint(this.puzzle.spec.constraints, this.#selection)
      ? this.#selection
      : undefined;
  }

  get isSelectionUncertain() {
    return includesConstraint(this.puzzle.spec.uncertain.constraints, this.selection);
  }

  /** The cells of the new constraint; undefined until the picked ones determine them. */
  get draftCells() {
    return completeSite(this.puzzle.grid, this.type.site, this.pickedCells);
  }

  /** Returns the shapes that mark the selection or the new constraint. */
  createShapes() {
    const [{ grid }, { selection, draftCells }] = [this.puzzle, this];
    if (selection) {
      return createMarkerShapes(
        grid,
        grid.getSite(selection),
        getConstraintCells(grid, selection),
        'selection',
      );
    }
    return createMarkerShapes(
      grid,
      draftCells ? this.type.site : 'path',
      draftCells ?? this.pickedCells,
      'selection',
    );
  }

  /** @param {ListedConstraint} [constraint] omit it to clear the selection and the picked cells */
  select(constraint) {
    [this.#selection, this.pickedCells, this.#isAdding] = [constraint, [], false];
    this.type = (constraint && this.puzzle.grid.findType(constraint)) ?? this.type;
    this.puzzle.onChange();
  }

  startNew() {
    this.select();
    this.#isAdding = true;
  }

  /**
   * Also retypes the selection, if `type` has the same site.
   * @param {ConstraintType} type
   */
  setType(type) {
    const { selection } = this;
    const hasSameSite = type.site === this.type.site;
    this.type = type;
    if (!hasSameSite) this.select();
    else if (selection) this.#replaceSelection({ ...selection, type: type.type });
    else this.puzzle.onChange();
  }

  /**
   * Selects the constraint at `point`, or else picks cells for a new one.
   * @param {number[]} point in cells from the outer corner of r1c1
   */
  tapPoint(point) {
    const { grid } = this.puzzle;
    const isOnBoundary = ['edge', 'vertex'].includes(this.type.site);
    const radius = isOnBoundary ? NARROW_HIT_RADIUS : HIT_RADIUS;
    /** @param {ListedConstraint} item */
    const measureDistance = (item) =>
      Math.min(
        ...getAnchors(grid, grid.getSite(item), getConstraintCells(grid, item)).map((anchor) =>
          getDistance(anchor, point),
        ),
      );
    const hits = grid.spec.constraints
      .filter((item) => measureDistance(item) < radius)
      .sort((a, b) => measureDistance(a) - measureDistance(b));
    this.#handleTap(hits, pickCellsAt(grid, this.type.site, point));
  }

  /**
   * Like `tapPoint`, for the keyboard, which reaches a constraint through any of its cells.
   * @param {number} cell
   */
  tapCell(cell) {
    const { grid } = this.puzzle;
    const hits = grid.spec.constraints.filter((item) =>
      getConstraintCells(grid, item).includes(cell),
    );
    this.#handleTap(hits, [cell]);
  }

  /**
   * Starts a new constraint where a drag began.
   * @param {number[]} point
   */
  startDrag(point) {
    const cell = findCellAt(this.puzzle.grid, point);
    [this.#selection, this.pickedCells] = [undefined, cell === undefined ? [] : [cell]];
    this.puzzle.onChange();
  }

  /** @param {number[]} point */
  continueDrag(point) {
    const { grid } = this.puzzle;
    const cell = findCellAt(grid, point);
    if (cell === undefined || cell === this.pickedCells.at(-1)) return;
    if (getDistance(point, getCellCenter(grid, cell)) > DRAG_RADIUS) return;
    this.pickedCells = extendPath(grid, this.pickedCells, cell);
    this.puzzle.onChange();
  }

  /** Adds the new constraint, unless it still needs cells or a value. */
  endDrag() {
    if (this.draftCells && !this.type.field) this.submit({});
  }

  /**
   * Adds the new constraint, or confirms the selection, with `value`.
   * @param {ConstraintValue} value
   */
  submit(value) {
    const { selection, draftCells, type, puzzle } = this;
    const location = draftCells && createLocation(puzzle.grid, type.site, draftCells);
    const constraint = selection ?? (location && { type: type.type, ...location });
    if (constraint) this.#finishEdit({ ...constraint, ...value });
  }

  removeSelection() {
    if (this.selection) this.#finishEdit(undefined);
  }

  reverseSelection() {
    const { selection } = this;
    if (selection) this.#replaceSelection({ ...selection, cells: selection.cells?.toReversed() });
  }

  /**
   * Repeated taps select each of `hits` in turn.
   * @param {ListedConstraint[]} hits
   * @param {number[]} cells what the tap picks if it selects nothing
   */
  #handleTap(hits, cells) {
    const { selection, pickedCells, type, puzzle } = this;
    const isInProgress = type.site === 'path' ? pickedCells.length > 0 : pickedCells.length === 1;
    if (hits.length && !isInProgress && !this.#isAdding) {
      const index = hits.findIndex((item) => includesConstraint([item], selection));
      return this.select(hits[(index + 1) % hits.length]);
    }
    if (selection || !cells.length) return this.select();
    const cell = cells[0];
    if (type.site === 'path') this.pickedCells = extendPath(puzzle.grid, pickedCells, cell);
    else if (
      isInProgress &&
      cell !== pickedCells[0] &&
      completeSite(puzzle.grid, type.site, [...pickedCells, cell])
    ) {
      this.pickedCells = [...pickedCells, cell];
    } else this.pickedCells = cells;
    puzzle.onChange();
    if (type.site !== 'path') this.endDrag();
  }

  /**
   * Applies the edit, and then selects the next uncertain constraint if this one was uncertain.
   * @param {ListedConstraint | undefined} constraint
   */
  #finishEdit(constraint) {
    const wasUncertain = this.isSelectionUncertain;
    this.#replaceSelection(constraint);
    this.select(wasUncertain ? this.puzzle.spec.uncertain.constraints[0] : undefined);
  }

  /**
   * Replaces the selection, and any constraint on the same site, in one undo step.
   * @param {ListedConstraint | undefined} constraint becomes the selection; undefined only removes
   */
  #replaceSelection(constraint) {
    const { selection, puzzle } = this;
    const { grid, spec, reading } = puzzle;
    /** @param {ListedConstraint} item */
    const getSiteKey = (item) => [grid.getSite(item), getConstraintCells(grid, item).sort()].join();
    const isNew = constraint && !selection;
    /** @param {ListedConstraint} item */
    const isKept = (item) =>
      !includesConstraint([item], selection) &&
      !(isNew && getSiteKey(item) === getSiteKey(constraint));
    const constraints = [...spec.constraints.filter(isKept), ...(constraint ? [constraint] : [])];
    const usedRules = constraints.flatMap((item) => grid.findType(item)?.rule ?? []);
    const unusedRules = new Set(grid.geometry.types.map(({ rule }) => rule)).difference(
      new Set(usedRules),
    );
    const rules = [...new Set([...spec.rules, ...usedRules]).difference(unusedRules)];
    const uncertain = { ...spec.uncertain, constraints: spec.uncertain.constraints.filter(isKept) };
    // The constraint explains the drawing that the engine could not identify in its cells.
    const explainedNames = (constraint?.cells ?? []).filter((name) =>
      reading.doubtful_drawings?.includes(name),
    );
    const cells = puzzle.cells.map((content, cell) =>
      !content.digit && explainedNames.includes(grid.formatCellName(cell))
        ? { ...content, readingFlag: undefined }
        : content,
    );
    [this.#selection, this.pickedCells] = [constraint, []];
    puzzle.applyEdit({ spec: { ...spec, rules, constraints, uncertain }, cells });
  }
}
