// The page's names for the types of the engine's records (module/api.d.ts), and functions that
// decode their fields.

/** @import * as api from './api.js' */

/**
 * @typedef {'given' | 'entry'} DigitKind
 * @typedef {api.Point} Point
 * @typedef {api.Candidate} Candidate
 * @typedef {api.ChainLink} ChainLink
 * @typedef {api.ListedConstraint} ListedConstraint
 * @typedef {api.Step} Step
 * @typedef {Omit<api.GridlessRecord, 'source'> & MemberPage} GridlessRecord
 * @typedef {api.Repair} Repair
 * @typedef {api.Finding} Finding
 *
 * @typedef {'source' | 'size' | 'rules' | 'notes'} OptionalField absent from the page's own records
 * @typedef {Omit<api.GridRecord, OptionalField> & Partial<Pick<api.GridRecord, OptionalField>> &
 *   MemberPage} GridRecord
 * @typedef {GridRecord | GridlessRecord | Finding | {unchecked: string} | {sheet: Sheet}} AnyRecord
 *
 * @typedef {object} MemberPage only in a book of several files
 * @property {number | null} [member_page] the page within the file `member`; null for an image
 *
 * @typedef {object} Sheet the marks of one grid or page, as in marks.csv
 * @property {number} page
 * @property {number} grid
 * @property {string} verdict a label such as "With mistakes"
 * @property {number} [right] absent if there is no score
 * @property {number} wrong
 * @property {number} empty
 * @property {number} doubtful
 * @property {string} message
 */

export const CLASSIC_SIZE = 9;
export const SAMURAI_PART_COUNT = 5;
/** In a board string, the digits 10 to 16 are the letters A to G. */
const DIGIT_RADIX = 36;

/**
 * Returns the digit of `cell`, or 0 if the cell is empty or `board` is absent.
 * @param {string | null | undefined} board one character for each cell, as in `givens`
 * @param {number} cell
 */
export const getDigit = (board, cell) => parseInt(board?.[cell] ?? '', DIGIT_RADIX) || 0;

/**
 * Returns the given or the entry of `cell`, or 0 if it has neither.
 * @param {Pick<GridRecord, 'givens' | 'entries'>} record
 * @param {number} cell
 */
export const getFilledDigit = ({ givens, entries }, cell) =>
  getDigit(givens, cell) || getDigit(entries, cell);

/**
 * Returns the character of `digit` in a board string; "." for 0.
 * @param {number} digit
 */
export const formatDigit = (digit) => (digit ? digit.toString(DIGIT_RADIX).toUpperCase() : '.');

/**
 * Returns the symbol that the puzzle displays for `digit`; empty for 0.
 * @param {{symbols?: string[]}} record
 * @param {number} digit
 */
export const getSymbol = ({ symbols }, digit) =>
  digit ? (symbols?.[digit - 1] ?? formatDigit(digit)) : '';

/**
 * Formats `digit` for a fix. With custom symbols it is "#N", which cannot be parsed as a symbol.
 * @param {{symbols?: string[]}} record
 * @param {number} digit
 */
export const formatFixDigit = ({ symbols }, digit) =>
  symbols && digit ? `#${digit}` : formatDigit(digit);

/**
 * @param {AnyRecord} record
 * @returns {record is GridRecord}
 */
export const isGridRecord = (record) => 'givens' in record;

/**
 * Returns the five consecutive elements of `items` that form a samurai with `item`, or `[item]`.
 * @template Item
 * @param {Item[]} items
 * @param {Item} item
 * @param {(item: Item) => number | undefined} getPartIndex from 0; undefined outside a samurai
 */
export function findParts(items, item, getPartIndex) {
  const start = items.indexOf(item) - (getPartIndex(item) ?? Infinity);
  const parts = start >= 0 ? items.slice(start, start + SAMURAI_PART_COUNT) : [];
  const isComplete =
    parts.length === SAMURAI_PART_COUNT &&
    parts.every((part, index) => getPartIndex(part) === index);
  return isComplete ? parts : [item];
}

/** @returns {GridRecord} */
export function createEmptyRecord(size = CLASSIC_SIZE) {
  const emptyBoard = '.'.repeat(size ** 2);
  return {
    page: 1,
    grid: 1,
    status: 'many-solutions',
    givens: emptyBoard,
    entries: emptyBoard,
    solution: null,
    sure: true,
    doubtful: [],
    repaired: [],
    conflicts: [],
    verdict: 'blank',
    mistakes: [],
  };
}
