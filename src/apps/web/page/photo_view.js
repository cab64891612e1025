// Displays the photo upright with its overlay: one grid enlarged, or an overview with a button on
// each grid.
import { createElement, getContext, getElement, resizeCanvas } from './dom.js';
import { drawOverlay } from './overlay.js';
import { CELL_UNITS, GridProjection } from './projection.js';
import { findCellAt } from './sites.js';

/** @import { Puzzle } from './puzzle.js' */
/** @import { GridRecord } from './records.js' */

/** The margin around the grids, as a fraction of the widest grid's width. */
const VIEWPORT_MARGIN = 0.08;
const CANVAS_LONG_SIDE = 1100;
// The widths of the two crops around a cell, in cells. The preview includes the adjacent lines.
const CROP_CELLS = 1.3;
const PREVIEW_CELLS = 1.6;

/**
 * Returns the rotation by a multiple of 90 degrees, with a reflection if needed, after which the
 * rows of the grid run left to right and its columns top to bottom.
 * @param {GridRecord} reading
 */
function computeUprightTransform({ corners = [] }) {
  const [rowVector, columnVector] = [corners[1], corners[3]].map(([x, y]) => [
    x - corners[0][0],
    y - corners[0][1],
  ]);
  const isTransposed = Math.abs(rowVector[0]) < Math.abs(rowVector[1]);
  const rowSign = Math.sign(rowVector[isTransposed ? 1 : 0]);
  const columnSign = Math.sign(columnVector[isTransposed ? 0 : 1]) || 1;
  return new DOMMatrix(
    isTransposed ? [0, columnSign, rowSign, 0, 0, 0] : [rowSign, 0, 0, columnSign, 0, 0],
  );
}

/**
 * Returns the bounding box of `points` after `transform`.
 * @param {number[][]} points
 * @param {DOMMatrix} transform
 */
function computeBounds(points, transform) {
  const transformed = points.map(([x, y]) => transform.transformPoint({ x, y }));
  const [xs, ys] = [transformed.map(({ x }) => x), transformed.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
}

/**
 * Returns the part of `imageBounds` that contains all `gridBounds`, with VIEWPORT_MARGIN.
 * @param {DOMRect} imageBounds
 * @param {DOMRect[]} gridBounds
 */
function computeViewport(imageBounds, gridBounds) {
  const margin = VIEWPORT_MARGIN * Math.max(...gridBounds.map(({ width }) => width));
  /** @param {'left' | 'top'} side */
  const getStart = (side) =>
    Math.max(imageBounds[side], Math.min(...gridBounds.map((box) => box[side])) - margin);
  /** @param {'right' | 'bottom'} side */
  const getEnd = (side) =>
    Math.min(imageBounds[side], Math.max(...gridBounds.map((box) => box[side])) + margin);
  const [left, top] = [getStart('left'), getStart('top')];
  return new DOMRect(left, top, getEnd('right') - left, getEnd('bottom') - top);
}

/**
 * Returns the bounding box of a grid with the shapes in its margin, after `transform`.
 * @param {Puzzle} puzzle
 * @param {DOMMatrix} transform
 */
function computeGridBounds({ reading, grid }, transform) {
  const projection = GridProjection.fromRecord(reading);
  const { left, top, right, bottom } = grid.margins;
  const marginCorners = [-left, grid.size + right].flatMap((x) =>
    [-top, grid.size + bottom].map((y) => projection.mapPoint(x, y)),
  );
  return computeBounds([...(reading.corners ?? []), ...marginCorners], transform);
}

export class PhotoView {
  #canvas = getElement('photo-canvas', HTMLCanvasElement);
  #image;
  #puzzles;
  #activePuzzle;
  /** One for each of #puzzles. */
  #gridButtons;
  #isOverview;
  #uprightTransform = new DOMMatrix();
  // Both rectangles are in the image's pixels, after #uprightTransform.
  #imageBounds = new DOMRect();
  #viewport = new DOMRect();

  /**
   * @param {HTMLCanvasElement} image
   * @param {Puzzle[]} puzzles
   * @param {Puzzle} activePuzzle
   * @param {(puzzle: Puzzle, cell?: number) => void} onSelect
   */
  constructor(image, puzzles, activePuzzle, onSelect) {
    this.#image = image;
    this.#puzzles = puzzles;
    this.#activePuzzle = activePuzzle;
    this.#isOverview = puzzles.length > 1 && !activePuzzle.canUndo;
    this.#gridButtons = puzzles.map((puzzle) => {
      const gridNumber = String(puzzle.reading.grid);
      const badge = createElement('span', {}, gridNumber);
      const button = createElement('button', { 'aria-label': `Grid ${gridNumber}` }, badge);
      button.onclick = () => {
        this.#isOverview = false;
        onSelect(puzzle);
        this.render(puzzle);
      };
      return button;
    });
    const label = activePuzzle.isInBook ? 'Whole page' : 'All grids';
    const overviewButton = createElement('button', { id: 'show-overview' }, label);
    overviewButton.onclick = () => {
      this.#isOverview = true;
      this.render(this.#activePuzzle);
      this.#gridButtons[puzzles.indexOf(this.#activePuzzle)].focus();
    };
    const hasOverview = puzzles.length > 1 || activePuzzle.isInBook;
    getElement('grid-choices').replaceChildren(
      ...(hasOverview ? [overviewButton, ...this.#gridButtons] : []),
    );
    this.#canvas.onclick = (event) => {
      for (const puzzle of puzzles) {
        const cell = findCellAt(puzzle.grid, this.getGridPoint(event, puzzle));
        if (cell !== undefined) onSelect(puzzle, cell);
      }
    };
  }

  /**
   * Redraws the photo, and the crop: the selected cell, or the photo's central square if none is.
   * @param {Puzzle} activePuzzle
   */
  render(activePuzzle) {
    this.#activePuzzle = activePuzzle;
    if (activePuzzle.constraintEditor) this.#isOverview = false;
    this.#updateLayout();
    this.#drawRegion(this.#canvas, this.#viewport, activePuzzle);
    const crop = getElement('crop', HTMLCanvasElement);
    if (activePuzzle.cursor !== null) {
      return this.#drawCellCrop(crop, activePuzzle, activePuzzle.cursor, CROP_CELLS);
    }
    const { width, height } = this.#canvas;
    const side = Math.min(width, height);
    const [left, top] = [(width - side) / 2, (height - side) / 2];
    const context = getContext(crop);
    context.resetTransform();
    context.drawImage(this.#canvas, left, top, side, side, 0, 0, crop.width, crop.height);
  }

  /**
   * Draws `cell` in the dialog that edits its edges.
   * @param {Puzzle} puzzle
   * @param {number} cell
   */
  renderCellPreview(puzzle, cell) {
    this.#drawCellCrop(getElement('cell-preview', HTMLCanvasElement), puzzle, cell, PREVIEW_CELLS);
  }

  /**
   * Returns the position of a pointer, in cells from the outer corner of r1c1 of `puzzle`.
   * @param {MouseEvent} event
   * @param {Puzzle} puzzle
   */
  getGridPoint({ clientX, clientY }, puzzle = this.#activePuzzle) {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    const imagePoint = this.#computeTransform(this.#viewport, width)
      .inverse()
      .transformPoint({ x: clientX - left, y: clientY - top });
    return GridProjection.fromRecord(puzzle.reading).unmapPoint(imagePoint);
  }

  /** Returns the whole photo at full size, upright and with its overlay. */
  renderFullImage() {
    const { width, height } = this.#imageBounds;
    const canvas = createElement('canvas', { width, height });
    this.#drawRegion(canvas, this.#imageBounds);
    return canvas;
  }

  /**
   * Returns the transform from the image's pixels to a view of `region` that is `width` pixels
   * wide.
   * @param {DOMRect} region
   * @param {number} width
   */
  #computeTransform(region, width) {
    return new DOMMatrix()
      .scale(width / region.width)
      .translate(-region.x, -region.y)
      .multiply(this.#uprightTransform);
  }

  /** Orients the image by the active grid, and sets the viewport and the buttons' positions. */
  #updateLayout() {
    const [image, activePuzzle] = [this.#image, this.#activePuzzle];
    const upright = (this.#uprightTransform = computeUprightTransform(activePuzzle.reading));
    const imageCorners = [0, 1].map((n) => [n * image.width, n * image.height]);
    this.#imageBounds = computeBounds(imageCorners, upright);
    const gridBounds = this.#puzzles.map((puzzle) => computeGridBounds(puzzle, upright));
    const visibleBounds = this.#isOverview
      ? gridBounds
      : [computeGridBounds(activePuzzle, upright)];
    const viewport = (this.#viewport =
      this.#isOverview && activePuzzle.isInBook
        ? this.#imageBounds
        : computeViewport(this.#imageBounds, visibleBounds));
    const { width, height } = viewport;
    const scale = CANVAS_LONG_SIDE / Math.max(width, height);
    resizeCanvas(this.#canvas, Math.round(width * scale), Math.round(height * scale));
    getElement('photo').toggleAttribute('data-overview', this.#isOverview);
    getElement('photo-frame').style.setProperty('--aspect-ratio', String(width / height));
    for (const [index, button] of this.#gridButtons.entries()) {
      const { top, right, bottom, left } = gridBounds[index];
      const insets = [
        (top - viewport.top) / height,
        (viewport.right - right) / width,
        (viewport.bottom - bottom) / height,
        (left - viewport.left) / width,
      ];
      button.style.setProperty('--inset', insets.map((n) => `${100 * Math.max(0, n)}%`).join(' '));
      button.ariaPressed = String(this.#puzzles[index] === activePuzzle);
      button.hidden = !this.#isOverview && this.#puzzles.length === 1;
    }
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {DOMRect} region
   * @param {Puzzle} [activePuzzle]
   */
  #drawRegion(canvas, region, activePuzzle) {
    const context = getContext(canvas);
    context.setTransform(this.#computeTransform(region, canvas.width));
    context.drawImage(this.#image, 0, 0);
    for (const puzzle of this.#puzzles) drawOverlay(context, puzzle, puzzle.reading, activePuzzle);
  }

  /**
   * Fills `canvas` with the rectified image around `cell`.
   * @param {HTMLCanvasElement} canvas
   * @param {Puzzle} puzzle
   * @param {number} cell
   * @param {number} widthInCells
   */
  #drawCellCrop(canvas, { reading }, cell, widthInCells) {
    const context = getContext(canvas);
    context.resetTransform();
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.setTransform(
      new DOMMatrix()
        .translate(canvas.width / 2, canvas.height / 2)
        .scale(canvas.width / (CELL_UNITS * widthInCells))
        .multiply(GridProjection.fromRecord(reading).getCellTransform(cell).inverse()),
    );
    context.drawImage(this.#image, 0, 0);
  }
}
