// Describes a cell in words, for screen readers.

/** @import { CellState, NoteState } from './cell_states.js' */
/** @import { Grid } from './grid.js' */

const KIND_LABELS = { given: 'clue', entry: 'your entry', answer: 'answer' };
const HIGHLIGHT_LABELS = { region: 'look here', target: 'this step' };
const MARK_LABELS = {
  uncertain: 'hard to read',
  repaired: 'corrected by the rules',
  conflict: 'breaks a rule',
  finding: 'marked by the finding',
  incorrect: 'wrong',
  correct: 'right',
};
/** The constraint types that follow from a cell's position, and are therefore not announced. */
const IMPLICIT_CONSTRAINT_TYPES = ['row', 'column', 'box'];

/** @type {(prefix: string, notes: NoteState[]) => string} empty if there are no `notes` */
const describeNotes = (prefix, notes) =>
  notes.length ? `${prefix} ${notes.map((note) => note.symbol).join(' ')}` : '';

/**
 * Omits the pairs of cells that a rule such as anti-knight implies everywhere.
 * @type {(grid: Grid, cell: number) => string[]}
 */
const describeConstraints = (grid, cell) =>
  grid
    .getConstraints(cell)
    .filter(({ type }) => !IMPLICIT_CONSTRAINT_TYPES.includes(type))
    .filter(
      ({ type, cells }) =>
        cells.length > 2 || !grid.geometry.switches.some(({ rule }) => rule === type),
    )
    .map((constraint) => {
      const { name, value, cells } = constraint;
      const listedType = grid.findType(constraint);
      if (value === undefined && !listedType) return name;
      const valueText = value || listedType?.field ? ` of ${value}` : '';
      return `${name}${valueText} in ${cells.map(grid.formatCellName).join(' ')}`;
    });

/**
 * Returns a label such as "Row 1, column 2: 5, clue, window 1".
 * @param {Grid} grid
 * @param {number} cell
 * @param {CellState} state
 */
export function formatCellLabel(grid, cell, { symbol, kind, notes, mark, highlight, correction }) {
  const eliminatedNotes = notes.filter(({ role }) => role === 'eliminated');
  const phrases = [
    symbol ? `${symbol}, ${KIND_LABELS[kind]}` : describeNotes('notes', notes) || 'empty',
    mark && MARK_LABELS[mark],
    correction && `should be ${correction}`,
    highlight && HIGHLIGHT_LABELS[highlight],
    describeNotes('cannot be', eliminatedNotes),
    ...describeConstraints(grid, cell),
    grid.findSharedCell(cell) && 'shared with another grid',
    grid.reviewCells.includes(cell) && 'a line, sum or drawing here is hard to read',
  ];
  return `${grid.describePosition(cell)}: ${phrases.filter(Boolean).join(', ')}`;
}
