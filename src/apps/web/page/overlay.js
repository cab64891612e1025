// Draws a puzzle's digits, notes and marks over a photo, a camera frame or a blank image.
import {
  COLORS,
  PRINT_THEME,
  drawShapes,
  drawText,
  projectPath,
  strokeWithHalo,
} from './canvas_shapes.js';
import { computeCellStates } from './cell_states.js';
import { createElement, getContext } from './dom.js';
import { CELL_UNITS, GridProjection } from './projection.js';
import { getFilledDigit } from './records.js';

/** @import { Theme } from './canvas_shapes.js' */
/** @import { CellMark, CellState } from './cell_states.js' */
/** @import { Grid } from './grid.js' */
/** @import { Puzzle } from './puzzle.js' */
/** @import { GridRecord } from './records.js' */

// These are in a cell's local coordinates: its center is the origin, and its side is CELL_UNITS.
const RING_PATH = 'M-42 0a42 42 0 1 0 84 0a42 42 0 1 0-84 0';
const INNER_SQUARE_PATH = 'M-43-43h86v86h-86z';
const CELL_PATH = 'M-50-50h100v100h-100z';
const MARK_WIDTH = 6;
const CORNER_DIGIT_POSITION = [29, 27];
const CORNER_DISC_PATH = 'M4 27a25 25 0 1 0 50 0a25 25 0 1 0-50 0';
const QUESTION_MARK_POSITION = [32, -28];
/** @type {Record<CellMark, {color: string, path: string, dashes?: number[]}>} */
const MARK_STYLES = {
  correct: { color: COLORS.success, path: 'M20-32l8 9l14-19' },
  incorrect: { color: COLORS.error, path: RING_PATH },
  conflict: { color: COLORS.error, path: INNER_SQUARE_PATH },
  finding: { color: COLORS.error, path: INNER_SQUARE_PATH },
  uncertain: { color: COLORS.warning, path: INNER_SQUARE_PATH, dashes: [12, 16] },
  repaired: { color: COLORS.warning, path: 'M-28 41h56' },
};
const NOTE_COLORS = {
  pattern: COLORS.success,
  'chain-off': COLORS.answer,
  eliminated: COLORS.error,
};

/**
 * @type {Theme} translucent, with each label beside the printed one, so that they can be compared
 */
const PHOTO_THEME = {
  shade: { color: `${COLORS.answer}26` },
  gray: { color: `${COLORS.answer}48` },
  purple: { color: '#b000e060' },
  green: { color: '#00b43c60' },
  background: null,
  'cell-line': null,
  line: { color: `${COLORS.answer}b0` },
  border: { color: `${COLORS.answer}b0`, width: 0.07 },
  label: { color: COLORS.answer, isOffset: true },
  selection: { color: COLORS.answer, width: 0.07, hasHalo: true },
  uncertain: { color: COLORS.warning, width: 0.06, hasHalo: true },
};
const GRID_OUTLINE_WIDTH = 0.07; // in cells
const PRINT_CELL_PIXELS = 100;
const PRINT_PADDING_CELLS = 0.5;

/**
 * @param {CanvasRenderingContext2D} context in the cell's local coordinates
 * @param {Grid} grid
 * @param {CellState} state
 * @param {string} imageSymbol the symbol that the image already has in this cell; empty if none
 */
function drawCell(context, grid, state, imageSymbol) {
  const { compact } = grid.geometry;
  context.fillStyle = `${COLORS.answer}38`;
  if (state.highlight) context.fill(new Path2D(CELL_PATH));
  if (state.mark) {
    const { color, path, dashes = [] } = MARK_STYLES[state.mark];
    context.setLineDash(dashes);
    strokeWithHalo(context, new Path2D(path), color, MARK_WIDTH);
    context.setLineDash([]);
  }
  const newSymbol = state.symbol === imageSymbol ? '' : state.symbol;
  if (newSymbol && !imageSymbol) {
    const fontSize = compact || newSymbol.length > 1 ? 56 : 68;
    drawText(context, newSymbol, COLORS[state.kind], fontSize, [0, compact ? 10 : 0]);
  }
  const noteFontSize = (compact ? 68 : 90) / grid.notesPerRow;
  for (const { digit, symbol, role } of state.notes) {
    const position = grid.getNotePosition(digit).map((n) => (n - 0.5) * CELL_UNITS * 0.9);
    drawText(context, symbol, role ? NOTE_COLORS[role] : COLORS.entry, noteFontSize, position);
  }
  // A symbol that would cover another one is drawn small, in the corner. Its disc hides the mark
  // and the image there, since any line that touches a 3, 6 or 8 makes them look alike.
  const cornerSymbol = state.correction || (imageSymbol && newSymbol);
  if (!cornerSymbol) return;
  context.fillStyle = 'white';
  context.fill(new Path2D(CORNER_DISC_PATH));
  const fontSize = cornerSymbol.length > 1 ? 32 : 46;
  drawText(context, cornerSymbol, COLORS.answer, fontSize, CORNER_DIGIT_POSITION);
}

/**
 * A shared cell of a samurai is drawn once: by `activePuzzle` if it has that cell, and otherwise by
 * the earlier of its two grids.
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @param {Puzzle} [activePuzzle]
 */
function isDrawnByOtherPart(puzzle, cell, activePuzzle) {
  const shared = puzzle.grid.findSharedCell(cell);
  if (!shared || puzzle.isIsolatedPart || puzzle === activePuzzle) return false;
  return puzzle.parts[shared.part] === activePuzzle || shared.part < puzzle.parts.indexOf(puzzle);
}

/**
 * Draws the cells of `puzzle`, without the digits and notes that `imageRecord` already has.
 * @param {CanvasRenderingContext2D} context in the pixels of `projection`
 * @param {GridProjection} projection
 * @param {Puzzle} puzzle
 * @param {GridRecord} [imageRecord]
 * @param {Puzzle} [activePuzzle]
 */
function drawCells(context, projection, puzzle, imageRecord, activePuzzle) {
  const { grid } = puzzle;
  drawShapes(context, projection, grid.createUncertaintyShapes(), PHOTO_THEME);
  for (const [cell, state] of computeCellStates(puzzle).entries()) {
    if (isDrawnByOtherPart(puzzle, cell, activePuzzle)) continue;
    const imageSymbol = imageRecord ? puzzle.getSymbol(getFilledDigit(imageRecord, cell)) : '';
    const imageNotes = imageRecord?.notes?.[grid.formatCellName(cell)];
    const notes = state.notes.filter(({ role }) => role || !imageNotes);
    context.save();
    context.setTransform(context.getTransform().multiply(projection.getCellTransform(cell)));
    drawCell(context, grid, { ...state, notes }, imageSymbol);
    if (state.mark === 'uncertain' || grid.reviewCells.includes(cell)) {
      drawText(context, '?', COLORS.warning, 46, QUESTION_MARK_POSITION);
    }
    if (puzzle === activePuzzle && cell === puzzle.cursor) {
      strokeWithHalo(context, new Path2D(CELL_PATH), COLORS.answer, MARK_WIDTH);
    }
    context.restore();
  }
}

/**
 * Draws what `puzzle` displays and the image lacks.
 * @param {CanvasRenderingContext2D} context in the image's pixels
 * @param {Puzzle} puzzle
 * @param {GridRecord} imageRecord the content and position of the grid in the image
 * @param {Puzzle} [activePuzzle] the puzzle that shows its cursor. If absent, as for a download,
 *   the shapes of a variant's rules are omitted too.
 */
export function drawOverlay(context, puzzle, imageRecord, activePuzzle) {
  const projection = GridProjection.fromRecord(imageRecord);
  if (activePuzzle && puzzle.mode === 'read' && !puzzle.grid.isClassic) {
    drawShapes(context, projection, puzzle.grid.getShapes(), PHOTO_THEME);
  }
  drawCells(context, projection, puzzle, imageRecord, activePuzzle);
  drawShapes(context, projection, puzzle.constraintEditor?.createShapes() ?? [], PHOTO_THEME);
}

/**
 * Draws the frame of the grid of `record`: green if the reading is confident, and otherwise amber.
 * @param {CanvasRenderingContext2D} context in the image's pixels
 * @param {GridRecord} record
 */
export function drawGridOutline(context, record) {
  const projection = GridProjection.fromRecord(record);
  const { size, cellPixels } = projection;
  const corners = [0, 1, 1, 0, 0].map((x, index) => [x * size, index & 2 ? size : 0]);
  const color = record.sure ? COLORS.success : COLORS.warning;
  strokeWithHalo(context, projectPath(projection, corners), color, GRID_OUTLINE_WIDTH * cellPixels);
}

/**
 * Returns an image of a puzzle that has no photo. For a samurai, it has all five grids.
 * @param {Puzzle} puzzle
 */
export function renderPrintImage({ parts, grid }) {
  const { samurai } = grid.geometry;
  const figure = parts.length > 1 ? samurai : undefined;
  const { left, top, total } = grid.margins;
  const side = Math.ceil(
    ((figure?.side ?? grid.size) + total + 2 * PRINT_PADDING_CELLS) * PRINT_CELL_PIXELS,
  );
  const canvas = createElement('canvas', { width: side, height: side });
  const context = getContext(canvas);
  context.fillStyle = 'white';
  context.fillRect(0, 0, side, side);
  for (const [index, part] of parts.entries()) {
    const origin = (figure?.parts[index].origin ?? [left, top]).map((n) => n + PRINT_PADDING_CELLS);
    const projection = GridProjection.createUpright(grid.size, PRINT_CELL_PIXELS, origin);
    drawShapes(context, projection, part.grid.getShapes(), PRINT_THEME);
    drawCells(context, projection, part);
  }
  return canvas;
}
