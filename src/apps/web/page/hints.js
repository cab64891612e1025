// Applies the steps of a hint or an explanation to the cells of a board.
import { getDigit } from './records.js';
import { EMPTY_CELL, removeNote, writeCell } from './snapshot.js';

/** @import { Grid } from './grid.js' */
/** @import { Puzzle } from './puzzle.js' */
/** @import { Step } from './records.js' */
/** @import { CellContent } from './snapshot.js' */

/**
 * @typedef {object} StepPlan
 * @property {Step[]} steps those that the player has not made yet
 * @property {number[][]} candidates for each cell, before the first of `steps`
 */

export const HINT_LEVELS = { location: 0, technique: 1, move: 2 };
/** Notes are treated as complete candidate lists if this fraction of the empty cells has some. */
const MIN_NOTE_COVERAGE = 0.75;

/**
 * Whether `step` reports a wrong entry or wrong notes, which must be erased.
 * @param {Step} step
 */
const isCorrectionStep = (step) => step.cell !== undefined;

/**
 * Whether `step` can be shown only with candidates. A placement needs none, so it adds no notes to
 * the board of a player who writes none.
 * @param {Step} step
 */
export const needsCandidates = (step) => !step.place && !isCorrectionStep(step);

/**
 * Whether `step` only eliminates candidates that the player has already removed from the notes.
 * @param {Puzzle} puzzle
 * @param {Step} step
 */
export function isStepApplied({ cells, grid }, step) {
  if (isCorrectionStep(step) || !step.eliminate?.length) return false;
  return step.eliminate.every(({ cell, digit }) => {
    const { notes } = cells[grid.parseCellName(cell)];
    return notes.length > 0 && !notes.includes(digit);
  });
}

/**
 * Drops the leading `steps` that are already applied. If the player's notes reach
 * MIN_NOTE_COVERAGE, they restrict the candidates of each cell in which they include the solution.
 * @param {Puzzle} puzzle
 * @param {Step[]} steps
 * @param {number[][]} engineCandidates for each cell, the digits that no placed digit excludes
 * @returns {StepPlan}
 */
export function createStepPlan(puzzle, steps, engineCandidates) {
  const { cells, grid, solveResult } = puzzle;
  const emptyCells = cells.filter(({ digit }) => !digit);
  const notedCount = emptyCells.filter(({ notes }) => notes.length).length;
  const hasCompleteNotes = notedCount >= MIN_NOTE_COVERAGE * emptyCells.length;
  const firstIndex = steps.findIndex((step) => !isStepApplied(puzzle, step));
  const eliminations = steps.slice(0, firstIndex).flatMap(({ eliminate }) => eliminate ?? []);
  const candidates = cells.map(({ notes }, cell) => {
    const name = grid.formatCellName(cell);
    const usesNotes = hasCompleteNotes && notes.includes(getDigit(solveResult?.solution, cell));
    return engineCandidates[cell]
      .filter((digit) => !usesNotes || notes.includes(digit))
      .filter((digit) => !eliminations.some((item) => item.cell === name && item.digit === digit));
  });
  return { steps: steps.slice(firstIndex), candidates };
}

/**
 * Returns a copy of `cells` in which the notes of every empty cell are its `candidates`.
 * @param {CellContent[]} cells
 * @param {number[][]} candidates
 * @returns {CellContent[]}
 */
export function fillCandidates(cells, candidates) {
  return cells.map((content, cell) => {
    if (content.digit) return content;
    const readingFlag = content.readingFlag === 'notes' ? undefined : content.readingFlag;
    return { ...content, notes: candidates[cell], readingFlag };
  });
}

/**
 * Returns a copy of `cells` after `step`.
 * @param {Grid} grid
 * @param {CellContent[]} cells
 * @param {Step} step
 */
export function applyStep(grid, cells, step) {
  if (step.cell) return cells.with(grid.parseCellName(step.cell), EMPTY_CELL);
  for (const { cell: name, digit } of step.place ?? []) {
    const content = { ...EMPTY_CELL, digit, isRevealed: true };
    cells = writeCell(grid, cells, grid.parseCellName(name), content);
  }
  for (const { cell: name, digit } of step.eliminate ?? []) {
    const cell = grid.parseCellName(name);
    cells = cells.with(cell, removeNote(cells[cell], digit));
  }
  return cells;
}

/**
 * Applies the current hint to the board of `puzzle`, as one undo step, and ends the mode "hint".
 * @param {Puzzle} puzzle
 */
export function applyHint(puzzle) {
  const { stepPlan, cells, grid } = puzzle;
  if (!stepPlan?.steps.length) return;
  const [step] = stepPlan.steps;
  const startCells = needsCandidates(step) ? fillCandidates(cells, stepPlan.candidates) : cells;
  puzzle.mode = 'read';
  puzzle.applyEdit({ cells: applyStep(grid, startCells, step) });
}
