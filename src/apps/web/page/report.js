// Creates the report for a puzzle: a status message, and buttons for the next actions.
import { addBookReport } from './book_report.js';
import { findGivenConflicts } from './cell_states.js';
import { getErrorMessage } from './errors.js';
import { MODE_REPORTS, countDigits } from './mode_reports.js';
import { isUncertain } from './snapshot.js';
import { NO_UNCERTAINTY } from './spec.js';
import { capitalize, formatCount } from './strings.js';

/** @import { Severity } from './book_results.js' */
/** @import { Grid } from './grid.js' */
/** @import { Puzzle } from './puzzle.js' */

/**
 * @typedef {object} ReportAction
 * @property {string} label
 * @property {string} [icon] an id in icons.svg, which replaces the visible label
 * @property {() => unknown} [onClick] if absent, the button is disabled
 * @property {boolean} [isRepeatable] whether both taps of a double tap count
 *
 * @typedef {object} Report
 * @property {Severity | 'pending'} severity
 * @property {string} title
 * @property {string} detail
 * @property {ReportAction[]} [actions]
 *
 * @typedef {object} ReportHandlers the actions that the screen implements
 * @property {(cell: number) => void} onReview
 * @property {() => void} onChangeVariant
 */

/**
 * Returns the engine's advice for the reading as a sentence with a leading space; empty if none.
 * @param {Puzzle} puzzle
 */
function formatAdvice({ reading, spec, initialGrid }) {
  if (!reading.advice || spec.rules !== initialGrid.spec.rules) return '';
  // The clause after a colon may name an option of the command line, which the page does not have.
  return ` ${capitalize(reading.advice.replace(/: [^:]*--.*/s, ''))}.`;
}

/**
 * Returns a message if cages cover the grid and their sums do not add up to its total.
 * @param {Grid} grid
 */
function describeSumTotalError({ size, cageSums, geometry }) {
  const coversGrid =
    cageSums.length > 0 &&
    cageSums.every(Boolean) &&
    new Set(geometry.areas.cages).size === cageSums.length;
  const total = cageSums.map(Number).reduce((partial, sum) => partial + sum, 0);
  const expected = (size * size * (size + 1)) / 2;
  return coversGrid && total !== expected ? `The sums add up to ${total}, not ${expected}` : '';
}

/**
 * Reports why the givens and rules do not have exactly one solution.
 * @param {Puzzle} puzzle
 * @returns {Report}
 */
function createUnsolvedReport(puzzle) {
  const { grid, reading, specError, solveResult } = puzzle;
  const source = reading.cells ? 'the photo' : 'your puzzle';
  const variantHelp = grid.isClassic ? '' : ' Press Kind to change its rules.';
  const givensHelp = `Compare the clues with ${source}, and tap one to correct it.${variantHelp}${formatAdvice(puzzle)}`;
  const rulesHelp = `Tap a cell, and then ${grid.isKiller ? 'Cage' : 'Lines'} to correct it.`;
  if (specError) return { severity: 'error', title: specError.text, detail: rulesHelp };
  const [conflict] = findGivenConflicts(puzzle);
  if (conflict) {
    const { unit, digit, cells, constraint } = conflict;
    const title = digit
      ? `${capitalize(unit)} has ${puzzle.getSymbol(digit)} twice`
      : constraint
        ? `The clues break ${unit}`
        : `${capitalize(unit)} misses its sum`;
    const rule = constraint && grid.findType(constraint)?.description;
    const cellText = constraint && `Look at ${cells.map(grid.formatCellName).join(', ')}.`;
    return {
      severity: 'error',
      title,
      detail: [cellText, rule, givensHelp].filter(Boolean).join(' '),
    };
  }
  const partIndex = puzzle.parts.findIndex((part) => findGivenConflicts(part).length);
  if (partIndex >= 0) {
    const title = `The ${grid.getPartName(partIndex)} grid breaks a rule`;
    return { severity: 'error', title, detail: givensHelp };
  }
  const totalError = describeSumTotalError(grid);
  if (totalError) return { severity: 'error', title: totalError, detail: rulesHelp };
  if (solveResult?.status === 'too-hard') {
    return { severity: 'warning', title: 'Too hard for the solver', detail: givensHelp };
  }
  if (solveResult?.status !== 'many-solutions') {
    return { severity: 'error', title: 'These clues have no solution', detail: givensHelp };
  }
  const detail = `A clue or a rule may be missing. ${givensHelp}`;
  return { severity: 'warning', title: 'More than one solution', detail };
}

/**
 * @param {Puzzle} puzzle
 * @returns {Report}
 */
function createTypingReport(puzzle) {
  const givenCount = countDigits(puzzle, 'given');
  const finishTyping = () => puzzle.finishTyping();
  const canFinish =
    givenCount > 0 || puzzle.grid.cageSums.length + puzzle.spec.constraints.length > 0;
  const actions = [{ label: 'Done', onClick: canFinish ? finishTyping : undefined }];
  if (findGivenConflicts(puzzle).length) {
    return { ...createUnsolvedReport(puzzle), detail: 'Tap the wrong one to correct it.', actions };
  }
  const title = givenCount ? `${formatCount(givenCount, 'clue')} so far` : 'Type in the clues';
  return { severity: 'info', title, detail: 'Go row by row, and skip the empty cells.', actions };
}

/**
 * Returns the cells that display a "?", in ascending order.
 * @param {Puzzle} puzzle
 */
const findUncertainCells = (puzzle) =>
  puzzle.findCells(
    (content, cell) => isUncertain(content) || puzzle.grid.reviewCells.includes(cell),
  );

/**
 * Confirms every uncertain cell, edge, sum and constraint as it was read, in one undo step.
 * @param {Puzzle} puzzle
 */
function acceptReading(puzzle) {
  const cells = puzzle.cells.map((content) =>
    isUncertain(content) ? { ...content, readingFlag: undefined } : content,
  );
  const spec = { ...puzzle.spec, uncertain: NO_UNCERTAINTY };
  puzzle.applyEdit(puzzle.grid.reviewCells.length ? { cells, spec } : { cells });
}

/**
 * Turns `report` into a warning, because its result depends on `uncertainCells`.
 * @param {Puzzle} puzzle
 * @param {Report} report
 * @param {number[]} uncertainCells
 * @param {ReportHandlers} [handlers]
 * @returns {Report}
 */
function addUncertaintyWarning(puzzle, report, uncertainCells, handlers) {
  const severity = 'warning';
  const noun = puzzle.grid.reviewCells.length ? 'place' : 'cell';
  const count = formatCount(uncertainCells.length, noun);
  if (puzzle.stepPlan?.steps.length) {
    return { ...report, severity, detail: `${report.detail} This rests on ${count} marked “?”.` };
  }
  const nextCell = uncertainCells.find((cell) => cell > (puzzle.cursor ?? -1)) ?? uncertainCells[0];
  const actions = [
    { label: 'Review', onClick: () => handlers?.onReview(nextCell) },
    { label: 'Accept', onClick: () => acceptReading(puzzle) },
  ];
  if (puzzle.solveResult?.solution && puzzle.mode !== 'read') {
    const title =
      report.severity === 'warning' ? report.title : `${report.title}, if read correctly`;
    return { severity, title, detail: `Confirm the ${count} marked “?”.`, actions };
  }
  const detail = `Compare each “?” with the photo.${formatAdvice(puzzle)}`;
  return { severity, title: `${count} hard to read`, detail, actions };
}

/**
 * Adds the button that changes the variant, except for a samurai or while an answer is displayed.
 * @param {Puzzle} puzzle
 * @param {Report} report
 * @param {ReportHandlers} [handlers]
 * @returns {Report}
 */
function addVariantAction(puzzle, report, handlers) {
  const showsAnswer = puzzle.mode !== 'read' && puzzle.solveResult?.solution;
  if (showsAnswer || puzzle.spec.part !== undefined) return report;
  const action = { label: 'Kind', onClick: handlers?.onChangeVariant };
  return { ...report, actions: [...(report.actions ?? []), action] };
}

/**
 * Returns the report for a board whose results have arrived.
 * @param {Puzzle} puzzle
 * @param {ReportHandlers} [handlers]
 * @returns {Report}
 */
function createResultReport(puzzle, handlers) {
  const report = puzzle.solveResult?.solution
    ? MODE_REPORTS[puzzle.mode](puzzle)
    : createUnsolvedReport(puzzle);
  const uncertainCells = findUncertainCells(puzzle);
  if (uncertainCells.length) {
    const warning = addUncertaintyWarning(puzzle, report, uncertainCells, handlers);
    // Without a solution, the cause may be a drawing or a rule that was not recognized at all.
    return puzzle.solveResult?.solution ? warning : addVariantAction(puzzle, warning, handlers);
  }
  const partIndex = puzzle.parts.findIndex((part) => findUncertainCells(part).length);
  if (partIndex < 0) return addVariantAction(puzzle, report, handlers);
  const partName = puzzle.grid.getPartName(partIndex);
  const detail = `${report.detail} This rests on cells marked “?” in the ${partName} grid.`;
  return { ...report, severity: 'warning', detail };
}

/**
 * @param {Puzzle} puzzle
 * @param {ReportHandlers} [handlers]
 * @returns {Report}
 */
export function createReport(puzzle, handlers) {
  if (puzzle.isTyping) return addVariantAction(puzzle, createTypingReport(puzzle), handlers);
  if (puzzle.requestError) {
    const detail = getErrorMessage(puzzle.requestError);
    const actions = [{ label: 'Try again', onClick: () => puzzle.refresh() }];
    return { severity: 'error', title: 'Your edits are kept', detail, actions };
  }
  if (puzzle.isPending) return { severity: 'pending', title: 'Working…', detail: '' };
  return addBookReport(puzzle, createResultReport(puzzle, handlers));
}
