// Computes what each cell displays. The board, the photo and the camera all use it, so only this
// file decides how much of the solution is revealed.
import { getCertainFindings } from './book_report.js';
import { HINT_LEVELS, applyStep, fillCandidates, needsCandidates } from './hints.js';
import { getDigit } from './records.js';

/** @import { Puzzle } from './puzzle.js' */
/** @import { DigitKind, Step } from './records.js' */
/** @import { CellContent } from './snapshot.js' */

/**
 * @typedef {'uncertain' | 'repaired' | 'conflict' | 'finding' | 'incorrect' | 'correct'} CellMark
 *
 * @typedef {object} NoteState
 * @property {number} digit
 * @property {string} symbol
 * @property {'pattern' | 'chain-off' | 'eliminated'} [role] in the displayed step
 *
 * @typedef {object} CellState
 * @property {string} symbol empty if the cell displays no digit
 * @property {DigitKind | 'answer'} kind
 * @property {NoteState[]} notes
 * @property {CellMark} [mark]
 * @property {'region' | 'target'} [highlight] the cell's role in the displayed step
 * @property {string} [correction] the symbol of the solution beside an incorrect entry, or that
 *   of a finding's repair
 */

/**
 * Returns the conflicts among the givens, with cell indexes. Entries are excluded: they are
 * compared with the solution, and only on request.
 * @param {Puzzle} puzzle
 */
export function findGivenConflicts({ solveResult, grid }) {
  return (solveResult?.conflicts ?? []).flatMap((conflict) => {
    const cells = conflict.cells
      .map(grid.parseCellName)
      .filter((cell) => getDigit(solveResult?.givens, cell));
    if (conflict.digit) return cells.length > 1 ? { ...conflict, cells } : [];
    // Any other violation depends on all its cells, so it counts only if none is an entry.
    const allCells = conflict.cells.map(grid.parseCellName);
    const hasEntry = allCells.some((cell) => getDigit(solveResult?.entries, cell));
    return hasEntry ? [] : { ...conflict, cells: cells.length ? cells : allCells };
  });
}

/**
 * Returns the step whose move is displayed. For a hint, that is only at HINT_LEVELS.move.
 * @param {Puzzle} puzzle
 * @returns {Step | undefined}
 */
export function getDisplayedStep({ stepPlan, mode, stepIndex }) {
  if (mode === 'explain') return stepPlan?.steps[stepIndex];
  return stepIndex >= HINT_LEVELS.move ? stepPlan?.steps[0] : undefined;
}

/**
 * Returns a cell of the current hint or step, which must be in view. It reveals no more than the
 * highlights do.
 * @param {Puzzle} puzzle
 */
export function findStepCell(puzzle) {
  const step = getDisplayedStep(puzzle);
  const cells = (step ?? puzzle.stepPlan?.steps[0])?.cells;
  const name = (step?.place ?? step?.eliminate)?.[0]?.cell ?? cells?.[cells.length >> 1];
  return name ? puzzle.grid.parseCellName(name) : undefined;
}

/**
 * Returns the cells just before the displayed step, or the puzzle's own if there is no such step.
 * @param {Puzzle} puzzle
 */
function computeDisplayedCells(puzzle) {
  const { stepPlan, cells, mode, stepIndex, grid } = puzzle;
  const displayedStep = getDisplayedStep(puzzle);
  if (!stepPlan || !displayedStep) return cells;
  const earlierSteps = mode === 'explain' ? stepPlan.steps.slice(0, stepIndex) : [];
  const startCells = [...earlierSteps, displayedStep].some(needsCandidates)
    ? fillCandidates(cells, stepPlan.candidates)
    : cells;
  return earlierSteps.reduce((board, step) => applyStep(grid, board, step), startCells);
}

/**
 * Returns the states of `cells` without the highlights of a step.
 * @param {Puzzle} puzzle
 * @param {CellContent[]} cells
 * @returns {CellState[]}
 */
function computeBaseStates(puzzle, cells) {
  const { mode, getSymbol } = puzzle;
  const solution = mode === 'read' ? undefined : puzzle.solveResult?.solution;
  const conflictCells =
    puzzle.specError?.cells ?? findGivenConflicts(puzzle).flatMap((conflict) => conflict.cells);
  const findings = getCertainFindings(puzzle);
  const repairs = findings.flatMap(({ repair = [] }) => repair);
  const findingCells = [
    ...findings.flatMap(({ cells = [] }) => cells),
    ...repairs.map(({ cell }) => cell),
  ];
  return cells.map(({ digit, kind, notes, readingFlag, isRevealed }, cell) => {
    const solutionDigit = getDigit(solution, cell);
    const name = puzzle.grid.formatCellName(cell);
    const repair = getSymbol(repairs.find((item) => item.cell === name && item.digit)?.digit ?? 0);
    /** @type {[CellMark, unknown][]} in order of priority */
    const markConditions = [
      ['uncertain', readingFlag === 'doubtful'],
      ['incorrect', digit && solutionDigit && digit !== solutionDigit],
      ['conflict', conflictCells.includes(cell)],
      ['finding', findingCells.includes(name)],
      ['repaired', readingFlag === 'repaired'],
      ['correct', mode === 'check' && digit && kind === 'entry' && digit === solutionDigit],
    ];
    const mark = markConditions.find(([, condition]) => condition)?.[0];
    const answer = mode === 'solve' ? getSymbol(solutionDigit) : '';
    if (!digit) {
      const noteStates = notes.map((note) => ({ digit: note, symbol: getSymbol(note) }));
      return {
        symbol: answer,
        kind: 'answer',
        notes: answer ? [] : noteStates,
        mark,
        correction: repair,
      };
    }
    return {
      symbol: getSymbol(digit),
      kind: isRevealed ? 'answer' : kind,
      notes: [],
      mark,
      correction: repair || (digit !== solutionDigit ? answer : ''),
    };
  });
}

/**
 * Adds the pattern, eliminations and placements of `step` to `states`.
 * @param {Puzzle} puzzle
 * @param {CellState[]} states
 * @param {Step} step
 */
function addStepHighlights({ grid, getSymbol }, states, step) {
  const candidatesByRole = /** @type {const} */ ([
    ['pattern', step.pattern],
    ['chain-off', step.links?.flatMap(({ from, to, strong }) => (strong ? from : to))],
    ['eliminated', step.eliminate],
  ]);
  for (const [role, candidates = []] of candidatesByRole) {
    for (const { cell, digit } of candidates) {
      const state = states[grid.parseCellName(cell)];
      const otherNotes = state.notes.filter((note) => note.digit !== digit);
      const notes = [...otherNotes, { digit, symbol: getSymbol(digit), role }];
      if (!state.symbol) state.notes = notes.sort((a, b) => a.digit - b.digit);
    }
  }
  for (const { cell, digit } of step.place ?? []) {
    const symbol = getSymbol(digit);
    states[grid.parseCellName(cell)] = { symbol, kind: 'answer', notes: [], highlight: 'target' };
  }
}

/**
 * Returns the state of each cell in the current mode.
 * @param {Puzzle} puzzle
 */
export function computeCellStates(puzzle) {
  const states = computeBaseStates(puzzle, computeDisplayedCells(puzzle));
  const step = getDisplayedStep(puzzle);
  for (const name of (step ?? puzzle.stepPlan?.steps[0])?.cells ?? []) {
    states[puzzle.grid.parseCellName(name)].highlight = 'region';
  }
  if (step) addStepHighlights(puzzle, states, step);
  return states;
}
