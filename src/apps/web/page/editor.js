// The editing commands for the selected cell, which the keypad and the keyboard share.
import { showToast } from './notifications.js';
import { getDigit } from './records.js';
import { EMPTY_CELL, isUncertain, writeCell } from './snapshot.js';

/** @import { Puzzle } from './puzzle.js' */
/** @import { DigitKind } from './records.js' */
/** @import { CellContent } from './snapshot.js' */

/** @typedef {DigitKind | 'notes'} InputMode what a digit key writes */

export class Editor {
  /**
   * @type {{cell: number, kind: DigitKind} | undefined} the kind that the user selected for a cell
   */
  #pendingKind;
  /** Whether typing has passed the last cell, on which the cursor then stays. */
  #isPastEnd = false;
  /** @type {number | undefined} the first cell of a row, if typing has just wrapped to it */
  #wrappedCell;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
  }

  /**
   * Selects `cell` explicitly, as opposed to the automatic advance while typing.
   * @param {number} cell
   */
  selectCell(cell) {
    this.#isPastEnd = false;
    this.#wrappedCell = undefined;
    if (this.#pendingKind?.cell !== cell) this.#pendingKind = undefined;
    this.puzzle.setCursor(cell);
  }

  /**
   * Selects the cell at an offset from `cell`, clamped to the grid.
   * @param {number} cell
   * @param {[rows: number, columns: number]} offset
   */
  moveCursor(cell, [rowOffset, columnOffset]) {
    const { size, getRow, getColumn } = this.puzzle.grid;
    const [row, column] = [getRow(cell) + rowOffset, getColumn(cell) + columnOffset].map((index) =>
      Math.max(0, Math.min(size - 1, index)),
    );
    this.selectCell(row * size + column);
  }

  /**
   * Moves to the start of the next row unless typing has just wrapped there. Typing ends after the
   * last row.
   * @param {number} cell
   */
  endRow(cell) {
    const { size, getRow } = this.puzzle.grid;
    const nextRow = getRow(cell) + (cell === this.#wrappedCell ? 0 : 1);
    if (nextRow < size) this.selectCell(nextRow * size);
    else this.puzzle.finishTyping();
  }

  /** @param {number} cell */
  skipCell(cell) {
    this.puzzle.setCursor(this.#advanceFrom(cell));
  }

  /**
   * @param {number} cell
   * @returns {InputMode}
   */
  getInputMode(cell) {
    return this.puzzle.isNotesMode && !this.puzzle.isTyping ? 'notes' : this.#inferKind(cell);
  }

  /**
   * Also converts the digit of `cell` to a given or an entry, unless this call ends notes mode.
   * @param {number} cell
   * @param {InputMode} mode
   */
  setInputMode(cell, mode) {
    const { digit, kind } = this.puzzle.cells[cell];
    const wasNotesMode = this.puzzle.isNotesMode;
    for (const part of this.puzzle.parts) part.isNotesMode = mode === 'notes';
    if (mode === 'notes') return this.puzzle.onChange();
    if (!wasNotesMode || !digit) this.#pendingKind = { cell, kind: mode };
    if (!digit) this.puzzle.selectedKind = mode;
    if (wasNotesMode || !digit || kind === mode) this.puzzle.onChange();
    else this.#setContent(cell, this.#createContent(digit, mode));
  }

  /** @param {number} cell */
  toggleNotesMode(cell) {
    this.setInputMode(cell, this.puzzle.isNotesMode ? this.#inferKind(cell) : 'notes');
  }

  /** @param {number} cell */
  toggleKind(cell) {
    this.setInputMode(cell, this.getInputMode(cell) === 'given' ? 'entry' : 'given');
  }

  /**
   * Writes `digit` in the current input mode. In notes mode, it toggles that note.
   * @param {number} cell
   * @param {number} digit
   */
  enterDigit(cell, digit) {
    const mode = this.getInputMode(cell);
    const { notes, kind } = this.puzzle.cells[cell];
    if (mode !== 'notes') return this.enterContent(cell, this.#createContent(digit, mode));
    if (kind === 'given') return;
    const toggled = this.puzzle.grid.digits.filter(
      (note) => notes.includes(note) !== (note === digit),
    );
    this.enterContent(cell, { ...EMPTY_CELL, notes: toggled });
  }

  /**
   * Writes `content`, and advances the cursor while the givens are being typed.
   * @param {number} cell
   * @param {CellContent} content
   */
  enterContent(cell, content) {
    if (!content.digit && this.#refuseErasure(cell)) return;
    // Input past the end of the board must not overwrite the last given.
    if (this.#isAfterLastCell(cell) && this.puzzle.cells[cell].digit) return;
    this.#setContent(cell, content, this.#advanceFrom(cell));
  }

  /** @param {number} cell */
  eraseCell(cell) {
    if (!this.#refuseErasure(cell)) this.#setContent(cell, EMPTY_CELL);
  }

  /**
   * Erases `cell`. While the givens are being typed and it is empty, this erases the previous cell.
   * @param {number} cell
   */
  eraseBackward(cell) {
    const { isTyping, cells } = this.puzzle;
    const erasesPrevious =
      isTyping && cell > 0 && !cells[cell].digit && !this.#isAfterLastCell(cell);
    this.#isPastEnd = false;
    this.eraseCell(erasesPrevious ? cell - 1 : cell);
  }

  /** @param {number} cell */
  canReveal(cell) {
    const { solveResult, cells, isTyping } = this.puzzle;
    return Boolean(solveResult?.solution) && !isTyping && cells[cell].kind === 'entry';
  }

  /** @param {number} cell */
  revealCell(cell) {
    const digit = getDigit(this.puzzle.solveResult?.solution, cell);
    if (this.canReveal(cell)) this.enterContent(cell, { ...EMPTY_CELL, digit, isRevealed: true });
  }

  /**
   * Returns true, and tells the user why, if `cell` is a given that is locked for play. A given is
   * unlocked while it may need a correction, and after the user has pressed Clue on it.
   * @param {number} cell
   */
  #refuseErasure(cell) {
    const { cells, isTyping, solveResult } = this.puzzle;
    const { kind, readingFlag } = cells[cell];
    const mayNeedCorrection =
      isTyping || readingFlag || (solveResult && !solveResult.solution) || this.#isCorrectingBook();
    const isLocked = kind === 'given' && !mayNeedCorrection && this.#pendingKind?.cell !== cell;
    if (isLocked) showToast('That is a clue. To erase it, press Clue first.');
    return isLocked;
  }

  /** Whether this is a book's grid in which a new digit is a given. */
  #isCorrectingBook() {
    const { isInBook, selectedKind } = this.puzzle;
    return isInBook && (selectedKind ?? (this.#hasEntriesOnPage() ? 'entry' : 'given')) === 'given';
  }

  /** @param {number} cell */
  #isAfterLastCell(cell) {
    return this.puzzle.isTyping && this.#isPastEnd && cell + 1 === this.puzzle.cells.length;
  }

  /** Whether this is a book's grid that was read with entries, such as a handwritten sheet. */
  #hasEntriesOnPage() {
    const { isInBook, reading } = this.puzzle;
    return isInBook && /[^.]/.test(reading.entries);
  }

  /**
   * Returns the kind that the user most likely intends for a digit in `cell`.
   * @param {number} cell
   * @returns {DigitKind}
   */
  #inferKind(cell) {
    const { cells, isTyping, solveResult, reading } = this.puzzle;
    if (isTyping) return 'given';
    if (cells[cell].digit) return cells[cell].kind;
    if (this.#pendingKind?.cell === cell) return this.#pendingKind.kind;
    if (this.#isCorrectingBook() || this.puzzle.findLastKind(cell) === 'given') return 'given';
    const mayBeMissedGiven = isUncertain(cells[cell]) && reading.verdict === 'blank';
    return mayBeMissedGiven || solveResult?.status === 'many-solutions' ? 'given' : 'entry';
  }

  /**
   * @param {number} digit
   * @param {DigitKind} kind
   * @returns {CellContent}
   */
  #createContent(digit, kind) {
    const isTranscribed = kind === 'entry' && this.#hasEntriesOnPage();
    return { ...EMPTY_CELL, digit, kind, ...(isTranscribed && { isTranscribed }) };
  }

  /**
   * Records an input at `cell`, and returns the next cursor. It moves only while typing givens.
   * @param {number} cell
   */
  #advanceFrom(cell) {
    const { isTyping, cells, grid } = this.puzzle;
    this.#isPastEnd = isTyping && cell + 1 === cells.length;
    this.#wrappedCell = isTyping && grid.getColumn(cell + 1) === 0 ? cell + 1 : undefined;
    return isTyping && !this.#isPastEnd ? cell + 1 : cell;
  }

  /**
   * @param {number} cell
   * @param {CellContent} content
   * @param {number} [cursor]
   */
  #setContent(cell, content, cursor = cell) {
    const { grid, cells } = this.puzzle;
    this.puzzle.applyEdit({ cells: writeCell(grid, cells, cell, content), cursor });
  }
}
