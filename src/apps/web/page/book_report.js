// What the puzzle screen shows about a grid of a book: its position, findings and corrections.
import { formatFixes } from './corrections.js';
import { getFilledDigit } from './records.js';
import { isUncertain } from './snapshot.js';

/** @import { Annotation } from './book_results.js' */
/** @import { Puzzle } from './puzzle.js' */
/** @import { Report } from './report.js' */

/**
 * @typedef {object} BookContext
 * @property {string} location such as "Puzzle 17 · Page 4, grid 2"
 * @property {Annotation[]} findings of the whole puzzle, the most severe first. Their cells and
 *   repairs are only those in this grid.
 * @property {boolean} [isMarking] whether the grid is a sheet that was marked, and not proofread
 * @property {string} checkedFixes the grid's corrections in the pass that gave `findings`
 */

const MISREAD_NOTE = 'Change a cell here only if it was misread.';
const MISPRINT_NOTE = `${MISREAD_NOTE} Mend a misprint in the book itself.`;

/**
 * Whether the grid has changed since the pass that gave its findings.
 * @param {Puzzle} puzzle
 */
const isOutdated = ({ parts }) =>
  parts.some((part) => formatFixes(part) !== (part.bookContext?.checkedFixes ?? ''));

/**
 * Whether any grid of `puzzle` has a correction.
 * @param {Puzzle} puzzle
 */
export const isCorrected = ({ isInBook, parts }) => isInBook && parts.some(formatFixes);

/**
 * Returns the findings that still apply to the board.
 * @param {Puzzle} puzzle
 */
export function getFindings(puzzle) {
  const findings = puzzle.bookContext?.findings ?? [];
  return findings.length && !isOutdated(puzzle) ? findings : [];
}

/**
 * Like `getFindings`, without those about uncertain cells, which the board marks and reports
 * itself.
 * @param {Puzzle} puzzle
 */
export const getCertainFindings = (puzzle) =>
  getFindings(puzzle).filter(({ severity }) => severity !== 'warning');

/**
 * Returns a phrase such as "5 in r1c1" for the user's changes to what was read.
 * @param {Puzzle} puzzle
 */
function describeChanges({ parts }) {
  const changes = parts.flatMap(({ cells, reading, grid, getSymbol }) =>
    cells.flatMap(({ digit, kind, isTranscribed }, cell) => {
      const readDigit = getFilledDigit(reading, cell);
      if (digit === readDigit || !(readDigit || kind === 'given' || isTranscribed)) return [];
      return `${getSymbol(digit) || 'nothing'} in ${grid.formatCellName(cell)}`;
    }),
  );
  return changes.length === 1 ? changes[0] : 'this board';
}

/**
 * @param {Puzzle} puzzle
 * @returns {Pick<Report, 'severity' | 'title' | 'detail'>}
 */
function createCorrectionReport(puzzle) {
  const changes = describeChanges(puzzle);
  const fault = puzzle.bookContext?.findings.find(({ severity }) => severity === 'error');
  if (fault && isOutdated(puzzle)) {
    const detail = puzzle.bookContext?.isMarking
      ? 'If not, this changes the marks. Press Undo.'
      : `If not, this hides a misprint (“${fault.title}”). Press Undo, and mend the book itself.`;
    return { severity: 'warning', title: `Does the page show ${changes}?`, detail };
  }
  const nextStep = isOutdated(puzzle) ? ' Go back, and press Check again.' : '';
  const detail = `You have stated that the page shows ${changes}.${nextStep}`;
  return { severity: 'info', title: 'Corrected as misread', detail };
}

/**
 * Whether `report` tells the result of the user's own play, a solution or a step, and is therefore
 * no verdict on the printed grid.
 * @param {Puzzle} puzzle
 * @param {Report} report
 */
function isPlayReport({ mode, cells, reading, solveResult, stepPlan }, report) {
  if (mode === 'read' || !solveResult?.solution) return false;
  const isPlayed = cells.some(
    ({ digit, kind, isTranscribed }, cell) =>
      kind === 'entry' && !isTranscribed && digit !== getFilledDigit(reading, cell),
  );
  const showsDigits = mode === 'solve' && cells.some(({ digit }) => !digit);
  return isPlayed || showsDigits || Boolean(stepPlan?.steps.length) || report.severity === 'error';
}

/**
 * Replaces the text of `report` with the grid's findings or corrections. The board alone cannot
 * show, for example, that a valid answer belongs to another puzzle.
 * @param {Puzzle} puzzle
 * @param {Report} report
 * @returns {Report}
 */
export function addBookReport(puzzle, report) {
  if (!puzzle.bookContext || isPlayReport(puzzle, report)) return report;
  const findings = getCertainFindings(puzzle);
  const needsReview = puzzle.cells.some(isUncertain) || puzzle.grid.reviewCells.length > 0;
  const hasFault = findings[0]?.severity === 'error';
  if (!hasFault && (needsReview || report.severity === 'error')) return report;
  if (!findings.length || (!hasFault && puzzle.mode !== 'read')) {
    return isCorrected(puzzle) ? { ...report, ...createCorrectionReport(puzzle) } : report;
  }
  const [{ severity, title, message }, ...others] = findings;
  const lines = [message, ...others.map((other) => `${other.title}: ${other.message}`)];
  if (hasFault && puzzle.isInBook)
    lines.push(puzzle.bookContext.isMarking ? MISREAD_NOTE : MISPRINT_NOTE);
  return { ...report, severity, title, detail: lines.join('\n') };
}
