// The keyboard shortcuts of the puzzle screen.
import { getFocusedCell } from './board_view.js';
import { isDialogOpen } from './dialogs.js';
import { formatDigit } from './records.js';
import { EMPTY_CELL } from './snapshot.js';

/** @import { ConstraintEditor } from './constraint_editor.js' */
/** @import { Editor } from './editor.js' */
/** @import { CellContent } from './snapshot.js' */

/** The longest interval between the two keys of a number from 10 to 16. */
const NUMBER_TIMEOUT_MS = 1500;

/**
 * @typedef {object} DigitKeyPress
 * @property {string} key
 * @property {number} cell
 * @property {number} time
 * @property {CellContent[]} before the cells before the key press
 * @property {CellContent[]} after
 */

/** @type {DigitKeyPress | undefined} */
let lastDigitKey;

/** @type {Record<string, [rows: number, columns: number] | undefined>} */
const CURSOR_OFFSETS = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  home: [0, -Infinity],
  end: [0, Infinity],
  pageup: [-Infinity, 0],
  pagedown: [Infinity, 0],
};

/**
 * Returns the digit whose number is the last key followed by `key`, or undefined if there is none.
 * If the symbols are 1 to 9 and A to G, two keys are still two notes, or two givens being typed in.
 * @param {Editor} editor
 * @param {string} key
 * @param {number} cell
 */
function findTwoKeyDigit(editor, key, cell) {
  const { cells, grid, reading, getSymbol, isTyping } = editor.puzzle;
  if (lastDigitKey?.cell !== cell || lastDigitKey.after !== cells || isTyping) return undefined;
  if (performance.now() - lastDigitKey.time > NUMBER_TIMEOUT_MS) return undefined;
  const text = lastDigitKey.key + key;
  const getText = reading.symbols || editor.getInputMode(cell) === 'notes' ? getSymbol : String;
  return grid.digits.find((digit) => getText(digit) === text);
}

/**
 * Returns the command that writes the digit of `key`, or undefined if it is no digit's key.
 * @param {Editor} editor
 * @param {string} key in lower case
 * @param {number} cell
 */
function findDigitCommand(editor, key, cell) {
  const { puzzle } = editor;
  const twoKeyDigit = findTwoKeyDigit(editor, key, cell);
  if (twoKeyDigit) {
    return () => {
      if (lastDigitKey?.before !== puzzle.cells) puzzle.undo();
      editor.enterDigit(cell, twoKeyDigit);
    };
  }
  // The puzzle's symbols take priority over the default keys, in which 10 to 16 are A to G.
  const [digit] = [puzzle.getSymbol, formatDigit].flatMap(
    (getKey) =>
      puzzle.grid.digits.find((candidate) => getKey(candidate).toLowerCase() === key) ?? [],
  );
  if (!digit) return undefined;
  return () => {
    const before = puzzle.cells;
    editor.enterDigit(cell, digit);
    lastDigitKey = { key, cell, time: performance.now(), before, after: puzzle.cells };
  };
}

/**
 * Returns the command for `key` while the constraint editor is open, or undefined if it has none.
 * @param {ConstraintEditor} editor
 * @param {string} key in lower case
 * @param {number} cell
 */
function findConstraintCommand(editor, key, cell) {
  if (key === ' ' || key === 'enter') return () => editor.tapCell(cell);
  if (key === 'delete' || key === 'backspace') return () => editor.removeSelection();
  return key === 'escape' ? () => editor.select() : undefined;
}

/**
 * Returns the command for a key without modifiers, or undefined if it has none.
 * @param {Editor} editor
 * @param {string} key in lower case
 * @param {number} cell
 * @param {(cell: number) => void} onEditRules
 */
function findCellCommand(editor, key, cell, onEditRules) {
  const { puzzle } = editor;
  const offset = CURSOR_OFFSETS[key];
  if (offset) return () => editor.moveCursor(cell, offset);
  if (puzzle.constraintEditor) return findConstraintCommand(puzzle.constraintEditor, key, cell);
  /** @type {Record<string, (() => void) | undefined>} */
  const commands = {
    0: () => editor.enterContent(cell, EMPTY_CELL),
    '.': () => editor.enterContent(cell, EMPTY_CELL),
    ' ': () => puzzle.isTyping && editor.skipCell(cell),
    backspace: () => editor.eraseBackward(cell),
    delete: () => editor.eraseCell(cell),
    enter: () => puzzle.isTyping && editor.endRow(cell),
    escape: () => puzzle.setCursor(null),
    k: () => editor.toggleKind(cell),
    l: () => puzzle.grid.hasEditableRules && onEditRules(cell),
    n: () => editor.toggleNotesMode(cell),
    r: () => editor.revealCell(cell),
  };
  return findDigitCommand(editor, key, cell) ?? commands[key];
}

/**
 * Runs the command for `event`, if there is one, in place of the browser's default action.
 * @param {KeyboardEvent} event
 * @param {Editor} editor
 * @param {(cell: number) => void} onEditRules
 */
export function handleKeyDown(event, editor, onEditRules) {
  const isInField = event.target instanceof Element && event.target.matches('input, select');
  if (isDialogOpen() || isInField || event.altKey) return;
  const { puzzle } = editor;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key === 'y' || (key === 'z' && event.shiftKey)) puzzle.redo();
    else if (key === 'z') puzzle.undo();
    else return;
  } else {
    const cell = puzzle.cursor ?? getFocusedCell();
    const activatesButton =
      event.target instanceof HTMLButtonElement && [' ', 'enter'].includes(key);
    const command =
      cell >= 0 && !activatesButton && findCellCommand(editor, key, cell, onEditRules);
    if (!command) return;
    if (puzzle.cursor === null) puzzle.setCursor(cell);
    command();
  }
  event.preventDefault();
}
