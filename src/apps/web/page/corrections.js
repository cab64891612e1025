// Converts the edits to a book's grids into the fixes of a corrections file (docs/proofreading.md).
import { formatCellName, getEdgeCells, range } from './cells.js';
import { formatFixDigit, getDigit } from './records.js';
import { isReadAsUncertain, isUncertain } from './snapshot.js';
import { includesConstraint } from './spec.js';

/** @import { Puzzle } from './puzzle.js' */
/** @import { ListedConstraint } from './records.js' */
/** @import { EdgeType, PuzzleSpec } from './spec.js' */

/**
 * @typedef {object} Correction
 * @property {string} bookId
 * @property {number} page 0 if `fixes` is instead the list of the book's ignored pages
 * @property {number} grid
 * @property {string} fixes separated by spaces; empty if the grid needs none
 */

/**
 * @param {string} gameId for a grid of a paged book, the book's id and then the grid's position
 * @returns {string | undefined} undefined for any other game
 */
export const parseBookId = (gameId) => /^(\[.*\])Page \d+, grid \d+$/s.exec(gameId)?.[1];

/**
 * @param {ListedConstraint} constraint
 * @param {boolean} isRemoval
 */
function formatConstraintFix({ type, cells = [], line, sum, digits }, isRemoval) {
  // The four cells of a vertex, which are in reading order, are named by two opposite ones.
  const location = line ?? (digits ? [cells[0], cells[3]] : cells).join('-');
  const value = digits?.join('') ?? sum;
  if (isRemoval) return `${location}=no-${type}`;
  return `${location}=${value === undefined ? '' : `${value}:`}${type}`;
}

/**
 * Returns the fixes that remove, add and confirm constraints, in that order.
 * @param {PuzzleSpec} initial
 * @param {PuzzleSpec} edited
 */
function computeConstraintFixes(initial, edited) {
  /** @type {(list: ListedConstraint[], other: ListedConstraint[]) => ListedConstraint[]} */
  const subtract = (list, other) => list.filter((item) => !includesConstraint(other, item));
  const initiallyCertain = subtract(initial.constraints, initial.uncertain.constraints);
  const stated = subtract(edited.constraints, [
    ...initiallyCertain,
    ...edited.uncertain.constraints,
  ]);
  return [
    ...subtract(initial.constraints, edited.constraints).map((item) =>
      formatConstraintFix(item, true),
    ),
    ...stated.map((item) => formatConstraintFix(item, false)),
  ];
}

/**
 * Returns the fixes that change the edges, sums and constraints of `initial` into those of
 * `edited`.
 * @param {PuzzleSpec} initial
 * @param {PuzzleSpec} edited
 */
function computeSpecFixes(initial, edited) {
  const { size, rules } = initial;
  /** @type {(rule: string, edgeType: EdgeType, keyword: string) => string[]} */
  const computeEdgeFixes = (rule, edgeType, keyword) =>
    range(rules.includes(rule) ? 2 * size ** 2 : 0)
      .filter((edge) => initial[edgeType].includes(edge) !== edited[edgeType].includes(edge))
      .map((edge) => {
        const names = getEdgeCells(size, edge).map((cell) => formatCellName(size, cell));
        return `${names.join('-')}=${edited[edgeType].includes(edge) ? '' : 'no-'}${keyword}`;
      });
  // A fix of a sum applies to the whole cage, so removals must precede additions.
  const sumFixes = range(rules.includes('killer') ? size ** 2 : 0)
    .filter((cell) => initial.sums[cell] !== edited.sums[cell])
    .sort((a, b) => Number(edited.sums[a] !== 0) - Number(edited.sums[b] !== 0))
    .map((cell) => {
      const sum = edited.sums[cell];
      return `${formatCellName(size, cell)}=${sum === null ? 'cage' : `${sum || '.'}:sum`}`;
    });
  return [
    ...computeEdgeFixes('jigsaw', 'regionEdges', 'border'),
    ...computeEdgeFixes('killer', 'cageEdges', 'wall'),
    ...sumFixes,
    ...computeConstraintFixes(initial, edited),
  ];
}

/**
 * Returns the differences between the reading and the board. An entry in a cell that was read as
 * empty counts only if it has `isTranscribed`.
 * @param {Puzzle} puzzle
 */
function computeFixes({ cells, reading, grid, initialGrid }) {
  const cellFixes = cells.flatMap(({ digit, kind, readingFlag, isTranscribed }, cell) => {
    const [given, entry] = [getDigit(reading.givens, cell), getDigit(reading.entries, cell)];
    const isConfirmed = isReadAsUncertain(reading, initialGrid, cell) && !readingFlag;
    const isChanged =
      kind === 'given' ? digit !== given : given || ((entry || isTranscribed) && digit !== entry);
    if (!isConfirmed && !isChanged) return [];
    const suffix = !digit ? '' : kind === 'given' ? ':clue' : ':entry';
    return `${grid.formatCellName(cell)}=${formatFixDigit(reading, digit)}${suffix}`;
  });
  const isReviewed = !reading.sure && !cells.some(isUncertain) && !grid.reviewCells.length;
  const specFixes = computeSpecFixes(initialGrid.spec, grid.spec);
  return [...specFixes, ...cellFixes, ...(isReviewed ? ['ok'] : [])];
}

/**
 * Identifies the digit, sum, wall or border that `fix` sets, by removing the value. The fix of a
 * constraint stays whole, since a later one applies on top of it.
 * @param {string} fix
 */
const getFixTarget = (fix) =>
  fix.replace(/=(?:#?[\dA-G.]+:?|no-)?(?:clue|entry|(sum|wall|border))?$/, ' $1');

/**
 * Returns the fixes of `puzzle`, with those of its prior fixes that no edit replaces.
 * @param {Puzzle} puzzle
 */
export function formatFixes(puzzle) {
  const newFixes = computeFixes(puzzle);
  const targets = newFixes.map(getFixTarget);
  const retainedFixes = puzzle.priorFixes
    .split(' ')
    .filter((fix) => fix && !targets.includes(getFixTarget(fix)));
  return [...retainedFixes, ...newFixes].join(' ');
}

/**
 * @param {string} gameId
 * @param {Puzzle[]} puzzles
 * @returns {Correction[]} one for each puzzle; none unless the game is a grid of a book
 */
export function computeCorrections(gameId, puzzles) {
  const bookId = parseBookId(gameId);
  if (!bookId) return [];
  return puzzles.map((puzzle) => {
    const { page, grid } = puzzle.reading;
    return { bookId, page, grid, fixes: formatFixes(puzzle) };
  });
}
