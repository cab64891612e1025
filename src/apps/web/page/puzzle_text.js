// Formats a puzzle as text: for the engine, and for the clipboard, from which the page can open it
// again.
import { formatDigit, formatFixDigit } from './records.js';

/** @import { Puzzle } from './puzzle.js' */

/**
 * @param {Puzzle} puzzle
 * @param {boolean} includesProgress whether to add the entries and notes
 */
function createCopyRecord(puzzle, includesProgress) {
  const { cells, grid, specError, solveResult } = puzzle;
  const record = puzzle.createRecord();
  // A valid puzzle also gets the engine's lists, which other programs read more easily than edges.
  const result = specError ? undefined : solveResult;
  const lists = result && {
    regions: result.regions,
    cages: result.cages,
    constraints: result.constraints,
  };
  const fields = grid.isClassic
    ? { symbols: record.symbols, givens: record.givens }
    : { ...record, ...lists };
  if (!includesProgress) return fields;
  const noteEntries = puzzle
    .findCells(({ notes }) => notes.length)
    .map((cell) => [grid.formatCellName(cell), cells[cell].notes]);
  return {
    ...fields,
    entries: puzzle.formatBoard('entry'),
    notes: Object.fromEntries(noteEntries),
  };
}

/**
 * Returns one line of symbols for the givens of a classic puzzle, and otherwise JSON lines.
 * @param {Puzzle} puzzle
 * @param {boolean} includesProgress whether to add the entries and notes
 */
export function formatPuzzleText(puzzle, includesProgress) {
  if (includesProgress || !puzzle.grid.isClassic) {
    const records = puzzle.parts.map((part) => createCopyRecord(part, includesProgress));
    return records.map((record) => JSON.stringify(record)).join('\n');
  }
  return puzzle.cells
    .map(({ digit, kind }) => (kind === 'given' ? puzzle.getSymbol(digit) : '.'))
    .join('');
}

/**
 * Returns the givens and rules as the engine's input.
 * @param {Puzzle} puzzle
 */
export function formatEngineInput(puzzle) {
  const isPlain = puzzle.grid.isClassic && !puzzle.reading.symbols;
  if (isPlain || puzzle.isIsolatedPart) return puzzle.formatBoard('given');
  return puzzle.parts.map((part) => JSON.stringify(part.createRecord())).join('\n');
}

/**
 * Returns the entries and notes as the value of the option `fix`, without uncertain ones.
 * @param {Puzzle} puzzle
 */
export function formatProgressFixes(puzzle) {
  const { possible } = puzzle.findMistakes();
  const fixes = puzzle.cells.flatMap(({ digit, kind, notes, readingFlag }, cell) => {
    if (kind === 'given' || readingFlag === 'notes' || possible.includes(cell)) return [];
    const name = puzzle.grid.formatCellName(cell);
    if (digit) return `${name}=${formatFixDigit(puzzle.reading, digit)}:entry`;
    return notes.length ? `${name}=${notes.map(formatDigit).join('')}:notes` : [];
  });
  return fixes.join();
}
