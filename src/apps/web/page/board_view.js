// The board's cells as an ARIA grid, for touch, mouse, keyboard and screen reader.
import { formatCellLabel } from './cell_labels.js';
import { computeCellStates } from './cell_states.js';
import { createElement, getElement } from './dom.js';

/** @import { NoteState } from './cell_states.js' */
/** @import { Grid } from './grid.js' */
/** @import { Puzzle } from './puzzle.js' */

/** @type {HTMLElement[]} */
let cellElements = [];
/** The cell that last had the cursor or the focus, to which the Tab key returns. */
let tabStopCell = 0;

/**
 * Replaces the board's cell elements, and its row and column numbers.
 * @param {Grid} grid
 * @param {(cell: number) => void} onCellClick
 */
export function buildBoard({ cells, digits, size, notesPerRow }, onCellClick) {
  if (cells.length !== cellElements.length) tabStopCell = 0;
  cellElements = cells.map((cell) => {
    const element = createElement('div', { role: 'gridcell' });
    element.onclick = () => onCellClick(cell);
    return element;
  });
  const rows = digits.map((row) =>
    createElement('div', { role: 'row' }, ...cellElements.slice((row - 1) * size, row * size)),
  );
  getElement('board').replaceChildren(...rows);
  for (const id of ['row-labels', 'column-labels']) {
    getElement(id).replaceChildren(...digits.map((n) => createElement('span', {}, String(n))));
  }
  getElement('board-frame').style.setProperty('--size', String(size));
  getElement('board-frame').style.setProperty('--notes-per-row', String(notesPerRow));
}

/** @param {number} cell */
export function focusCell(cell) {
  cellElements[cell].focus({ preventScroll: true });
}

/** @param {number} cell */
export const getCellElement = (cell) => cellElements[cell];

/**
 * Returns the position of a pointer, in cells from the outer corner of r1c1.
 * @param {MouseEvent} event
 */
export function getBoardPoint({ clientX, clientY }) {
  const { left, top, width } = getElement('board').getBoundingClientRect();
  const cellPixels = width / Math.sqrt(cellElements.length);
  return [(clientX - left) / cellPixels, (clientY - top) / cellPixels];
}

/** Returns the cell that has the keyboard focus, or -1. */
export const getFocusedCell = () =>
  cellElements.findIndex((element) => element === document.activeElement);

/**
 * @param {Grid} grid
 * @param {NoteState} note
 */
function createNoteElement(grid, { digit, symbol, role }) {
  const element = createElement('small', { class: `candidate ${role ?? ''}` }, `${symbol} `);
  const [x, y] = grid.getNotePosition(digit);
  Object.assign(element.style, { left: `${100 * x}%`, top: `${100 * y}%` });
  return element;
}

/**
 * Updates the elements that `buildBoard` created for the same size.
 * @param {Puzzle} puzzle
 */
export function renderCells(puzzle) {
  const { grid, cursor } = puzzle;
  tabStopCell = cursor ?? (getFocusedCell() >= 0 ? getFocusedCell() : tabStopCell);
  for (const [cell, state] of computeCellStates(puzzle).entries()) {
    const element = cellElements[cell];
    const { symbol, kind, notes, mark, highlight, correction } = state;
    element.className = ['cell', kind, mark, highlight].filter(Boolean).join(' ');
    element.classList.toggle('shared', Boolean(grid.findSharedCell(cell)));
    element.classList.toggle('needs-review', grid.reviewCells.includes(cell));
    element.tabIndex = cell === tabStopCell ? 0 : -1;
    element.ariaLabel = formatCellLabel(grid, cell, state);
    element.ariaSelected = String(cell === cursor);
    element.replaceChildren(symbol, ...notes.map((note) => createNoteElement(grid, note)));
    if (correction) element.append(createElement('small', { class: 'correction' }, correction));
  }
}
