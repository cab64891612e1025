// The on-screen keypad for the selected cell.
import { createElement, getButtons, getElement, setEnabled, setText } from './dom.js';

/** @import { Editor, InputMode } from './editor.js' */

const MAX_KEYS_PER_ROW = 9;

/**
 * Creates the keys for the puzzle's size and rules, and binds every button to `editor`.
 * @param {Editor} editor
 * @param {(cell: number) => void} onEditRules
 */
export function buildKeypad(editor, onEditRules) {
  const { puzzle } = editor;
  const { digits, isKiller, isJigsaw, hasEditableRules } = puzzle.grid;
  /** @type {(button: HTMLElement, command: (cell: number) => void) => void} */
  const bindCommand = (button, command) => {
    button.onclick = () => puzzle.cursor !== null && command(puzzle.cursor);
  };
  const keys = digits.map((digit) => {
    const key = createElement('button', {}, puzzle.getSymbol(digit));
    bindCommand(key, (cell) => editor.enterDigit(cell, digit));
    return key;
  });
  const rowCount = Math.ceil(keys.length / MAX_KEYS_PER_ROW);
  const container = getElement('digits');
  container.replaceChildren(...keys);
  container.dataset.rows = String(rowCount);
  container.style.setProperty('--keys-per-row', String(Math.ceil(keys.length / rowCount)));
  getElement('edit-rules').hidden = !hasEditableRules;
  setText('edit-rules', isKiller ? 'Cage' : isJigsaw ? 'Lines' : 'Draw');
  bindCommand(getElement('edit-rules'), onEditRules);
  for (const button of getButtons('input-modes')) {
    const mode = /** @type {InputMode} */ (button.dataset.inputMode);
    bindCommand(button, (cell) => editor.setInputMode(cell, mode));
  }
  bindCommand(getElement('erase'), (cell) => editor.eraseBackward(cell));
  bindCommand(getElement('skip'), (cell) => editor.skipCell(cell));
  bindCommand(getElement('reveal'), (cell) => editor.revealCell(cell));
  // This keeps the keyboard focus on the board after a click.
  getElement('keypad').onmousedown = (event) => event.preventDefault();
}

/**
 * Updates the keypad for the selected cell, or hides it if there is none.
 * @param {Editor} editor
 */
export function renderKeypad(editor) {
  const { cursor, cells, isTyping } = editor.puzzle;
  getElement('keypad').hidden = cursor === null;
  if (cursor === null) return;
  const mode = editor.getInputMode(cursor);
  getElement('input-modes').hidden = getElement('reveal').hidden = isTyping;
  getElement('skip').hidden = !isTyping;
  getElement('erase').toggleAttribute('data-repeatable', isTyping);
  getElement('digits').dataset.inputMode = mode;
  setEnabled(getElement('reveal'), editor.canReveal(cursor));
  for (const button of getButtons('input-modes')) {
    button.ariaPressed = String(button.dataset.inputMode === mode);
  }
  const activeDigits = mode === 'notes' ? cells[cursor].notes : [cells[cursor].digit];
  for (const [index, key] of getButtons('digits').entries()) {
    key.ariaPressed = String(activeDigits.includes(index + 1));
  }
}
