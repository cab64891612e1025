// The editable state of one grid. It is immutable, so the undo history shares unchanged parts.
import { getDigit, getFilledDigit } from './records.js';

/** @import { Grid } from './grid.js' */
/** @import { DigitKind, GridRecord } from './records.js' */
/** @import { PuzzleSpec } from './spec.js' */

/**
 * @typedef {object} CellContent
 * @property {number} digit 0 if the cell has none
 * @property {DigitKind} kind
 * @property {number[]} notes in ascending order
 * @property {'doubtful' | 'repaired' | 'notes'} [readingFlag] set if the record lists the cell in
 *   `doubtful`, `repaired` or `doubtful_notes`, until the user edits or confirms the cell
 * @property {boolean} [isRevealed] whether the digit came from the solution or from a hint
 * @property {boolean} [isTranscribed] whether it is an entry on a book's page, and so a correction
 *
 * @typedef {object} Snapshot
 * @property {CellContent[]} cells
 * @property {PuzzleSpec} [spec] absent until the user edits the rules that were read
 * @property {boolean} isTyping whether the user is still typing in the givens
 * @property {number | null} cursor the selected cell
 * @property {CellContent[]} [expectedCells] only in the undo and redo stacks: the cells at the
 *   other end of the step
 */

/** @type {CellContent} */
export const EMPTY_CELL = { digit: 0, kind: 'entry', notes: [] };

/** @param {CellContent} content */
export const isUncertain = ({ readingFlag }) => readingFlag === 'doubtful';

/**
 * Whether the content of `cell` may be misread. A record's `doubtful` also lists the cells beside
 * an uncertain edge, sum or constraint; those that are empty do not count here.
 * @param {GridRecord} reading
 * @param {Grid} grid the rules of `reading`
 * @param {number} cell
 */
export function isReadAsUncertain(reading, grid, cell) {
  return (
    reading.doubtful.includes(grid.formatCellName(cell)) &&
    (getFilledDigit(reading, cell) > 0 ||
      !(grid.hasUncertainEdgeOrSum(cell) || grid.hasUncertainConstraint(cell)))
  );
}

/**
 * @param {GridRecord} reading
 * @param {Grid} grid the rules of `reading`
 * @returns {CellContent[]}
 */
export function parseCells(reading, grid) {
  return grid.cells.map((cell) => {
    const name = grid.formatCellName(cell);
    const flags = /** @type {const} */ ([
      ['doubtful', isReadAsUncertain(reading, grid, cell)],
      ['repaired', reading.repaired.includes(name)],
      ['notes', reading.doubtful_notes?.includes(name)],
    ]);
    return {
      digit: getFilledDigit(reading, cell),
      kind: getDigit(reading.givens, cell) ? 'given' : 'entry',
      notes: reading.notes?.[name] ?? [],
      readingFlag: flags.find(([, isSet]) => isSet)?.[0],
    };
  });
}

/** @type {(content: CellContent, digit: number) => CellContent} */
export const removeNote = (content, digit) => ({
  ...content,
  notes: content.notes.filter((note) => note !== digit),
});

/**
 * Returns a copy of `cells` in which `cell` has `content`, and its peers lack that digit as a note.
 * @param {Grid} grid
 * @param {CellContent[]} cells
 * @param {number} cell
 * @param {CellContent} content
 */
export function writeCell(grid, cells, cell, content) {
  const peers = grid.getPeers(cell);
  return cells
    .map((other, index) =>
      peers.has(index) && other.notes.includes(content.digit)
        ? removeNote(other, content.digit)
        : other,
    )
    .with(cell, content);
}
