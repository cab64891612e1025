// The puzzle screen: renders the photo, the board, the report and the keypad after every change.
import { buildBoard, focusCell, getBoardPoint, renderCells } from './board_view.js';
import { BoardZoom } from './board_zoom.js';
import { findStepCell, getDisplayedStep } from './cell_states.js';
import { renderChainLinks } from './chain_links.js';
import { ConstraintEditor } from './constraint_editor.js';
import {
  bindConstraintPointer,
  buildConstraintPanel,
  renderConstraintPanel,
} from './constraint_panel.js';
import { showChoiceDialog } from './dialogs.js';
import { getButtons, getElement, setEnabled, setText } from './dom.js';
import { showEdgesDialog } from './edges_dialog.js';
import { Editor } from './editor.js';
import { copyToClipboard, downloadBlob } from './export.js';
import { Game } from './game.js';
import { handleKeyDown } from './keyboard.js';
import { buildKeypad, renderKeypad } from './keypad.js';
import { getSuggestedMode } from './mode_reports.js';
import { showError } from './notifications.js';
import { renderPrintImage } from './overlay.js';
import { encodeImage } from './photo.js';
import { PhotoView } from './photo_view.js';
import { isStepMode } from './puzzle.js';
import { formatPuzzleText } from './puzzle_text.js';
import { createReport } from './report.js';
import { renderBookHeading, renderReport } from './report_view.js';
import { navigateTo } from './router.js';
import { isUncertain } from './snapshot.js';
import { observeStore } from './store.js';
import { capitalize } from './strings.js';
import { showSudokuPadLink } from './sudokupad.js';
import { renderShapes } from './svg_shapes.js';
import { showVariantDialog } from './variant_dialog.js';

/** @import { Grid } from './grid.js' */
/** @import { Mode, Puzzle } from './puzzle.js' */
/** @import { ListedConstraint } from './records.js' */
/** @import { Screen } from './router.js' */

/** @type {Game | undefined} passed from `startGame` to the screen, which then need not load it */
let newGame;
/** @type {PuzzleView} */
let currentView;

class PuzzleView {
  #game;
  #photoView;
  #editor;
  #zoom;
  /** @type {number | null} */
  #renderedCursor = null;
  /** @type {Grid | undefined} */
  #renderedGrid;
  #hasEditorShapes = false;

  /**
   * @param {Game} game
   * @param {AbortSignal} signal aborts when the user leaves the screen
   */
  constructor(game, signal) {
    const { photo, puzzles, activePuzzle } = (this.#game = game);
    this.#editor = new Editor(activePuzzle);
    this.#zoom = new BoardZoom(signal);
    const onSelect = this.#activatePuzzle.bind(this);
    this.#photoView = photo && new PhotoView(photo.canvas, puzzles, activePuzzle, onSelect);
    getElement('photo').hidden = getElement('toggle-view').hidden = !photo;
    this.#setView(photo && (puzzles.length > 1 || !activePuzzle.canUndo) ? 'photo' : 'board');
    getElement('toggle-view').onclick = () =>
      this.#setView(getElement('puzzle').dataset.view === 'photo' ? 'board' : 'photo');
    for (const button of getButtons('modes')) {
      button.onclick = () => this.#toggleMode(/** @type {Mode} */ (button.dataset.mode));
    }
    getElement('undo').onclick = () => game.activePuzzle.undo();
    getElement('redo').onclick = () => game.activePuzzle.redo();
    getElement('copy').onclick = () => this.#copyText();
    getElement('share').onclick = () => showSudokuPadLink(game.activePuzzle);
    getElement('download').onclick = () => this.#downloadImage().catch(showError);
    const getEditor = () => game.activePuzzle.constraintEditor;
    bindConstraintPointer(getElement('board-frame'), getBoardPoint, getEditor);
    const photoView = this.#photoView;
    if (photoView) {
      bindConstraintPointer(
        getElement('photo-canvas'),
        (event) => photoView.getGridPoint(event),
        getEditor,
      );
    }
    signal.addEventListener('abort', () => (game.activePuzzle.constraintEditor = undefined));
    document.addEventListener(
      'keydown',
      (event) => handleKeyDown(event, this.#editor, this.#editRules),
      { signal },
    );
    for (const puzzle of puzzles) puzzle.onChange = () => signal.aborted || this.#saveAndRender();
    observeStore(() => game.save(), signal);
    activePuzzle.refresh();
  }

  focusCursor() {
    const { cursor } = this.#game.activePuzzle;
    if (cursor !== null) focusCell(cursor);
  }

  /** @param {'photo' | 'board'} view the one to show in a window that has no room for both */
  #setView(view) {
    getElement('puzzle').dataset.view = view;
    setText('toggle-view-label', view === 'photo' ? 'Board' : 'Photo');
  }

  /** @param {Mode} mode turned off if it is the current one */
  #toggleMode(mode) {
    const puzzle = this.#game.activePuzzle;
    if (isStepMode(mode)) this.#setView('board');
    puzzle.setMode(mode === puzzle.mode ? 'read' : mode);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {number} [cell] to select
   */
  #activatePuzzle(puzzle, cell) {
    if (puzzle !== this.#game.activePuzzle) {
      if (cell !== undefined && this.#game.activePuzzle.constraintEditor) return;
      this.#game.activePuzzle.constraintEditor = undefined;
      this.#game.activePuzzle = puzzle;
      puzzle.refresh();
    }
    if (cell !== undefined) this.#selectCell(cell);
  }

  /**
   * Also opens the editor of an uncertain edge, sum or constraint of `cell`.
   * @param {number} cell
   */
  #selectCell = (cell) => {
    const { grid, constraintEditor } = this.#game.activePuzzle;
    if (constraintEditor) return;
    const constraint = grid.findConstraintToReview(cell);
    if (constraint) return this.#editConstraints(constraint);
    this.#editor.selectCell(cell);
    if (grid.hasUncertainEdgeOrSum(cell)) this.#editRules(cell);
  };

  /** @param {ListedConstraint} [selection] */
  #editConstraints(selection) {
    const puzzle = this.#game.activePuzzle;
    if (!puzzle.grid.geometry.types.length) return; // the engine has not responded
    const editor = (puzzle.constraintEditor = new ConstraintEditor(puzzle));
    buildConstraintPanel(editor, () => {
      puzzle.constraintEditor = undefined;
      puzzle.refresh();
      getElement('puzzle').focus({ preventScroll: true });
    });
    if (selection && this.#photoView) this.#setView('photo');
    if (!puzzle.isTyping) puzzle.setMode('read');
    editor.select(selection);
    getElement('constraint-done').focus();
  }

  async #changeVariant() {
    if ((await showVariantDialog(this.#game.activePuzzle)) === 'draw') this.#editConstraints();
  }

  /**
   * Opens the edges dialog of `cell`, or the constraint editor if the puzzle has no edges.
   * @param {number} cell
   */
  #editRules = (cell) => {
    const puzzle = this.#game.activePuzzle;
    if (!puzzle.grid.isKiller && !puzzle.grid.isJigsaw) return this.#editConstraints();
    getElement('cell-preview').hidden = !this.#photoView;
    this.#photoView?.renderCellPreview(puzzle, cell);
    showEdgesDialog(puzzle, cell).catch(showError);
  };

  /**
   * Rebuilds what depends on the grid. The cell elements stay if they can, and so keep the focus.
   */
  #renderGrid() {
    const puzzle = this.#game.activePuzzle;
    const { grid } = puzzle;
    if (grid.spec !== this.#renderedGrid?.spec) {
      // If another tab changed the spec, these dialogs would write the old one back.
      for (const id of ['variant-dialog', 'edges-dialog'])
        getElement(id, HTMLDialogElement).close();
      if (this.#editor.puzzle !== puzzle) this.#editor = new Editor(puzzle);
      this.#renderedCursor = null;
      buildKeypad(this.#editor, this.#editRules);
    }
    if (grid.size !== this.#renderedGrid?.size) buildBoard(grid, this.#selectCell);
    const editorShapes = puzzle.constraintEditor?.createShapes() ?? [];
    if (grid !== this.#renderedGrid || editorShapes.length || this.#hasEditorShapes)
      renderShapes(grid, editorShapes);
    this.#hasEditorShapes = editorShapes.length > 0;
    this.#renderedGrid = grid;
  }

  #renderPartButtons() {
    const { activePuzzle } = this.#game;
    getElement('samurai-parts').hidden = activePuzzle.parts.length === 1;
    for (const [index, part] of activePuzzle.parts.entries()) {
      const button = getButtons('samurai-parts')[index];
      const hasMistakes = part.mode === 'check' && part.findMistakes().certain.length > 0;
      button.dataset.badge = part.cells.some(isUncertain) ? '?' : hasMistakes ? '✕' : '';
      button.ariaLabel = `${capitalize(activePuzzle.grid.getPartName(index))} grid`;
      button.ariaPressed = String(part === activePuzzle);
      button.onclick = () => this.#activatePuzzle(part);
    }
  }

  #renderCommandButtons() {
    const puzzle = this.#game.activePuzzle;
    const suggestedMode = puzzle.mode === 'read' && !puzzle.isTyping && getSuggestedMode(puzzle);
    for (const button of getButtons('modes')) {
      button.ariaPressed = String(button.dataset.mode === puzzle.mode);
      button.classList.toggle('primary', button.dataset.mode === suggestedMode);
    }
    setEnabled(getElement('undo'), puzzle.canUndo);
    setEnabled(getElement('redo'), puzzle.canRedo);
  }

  #saveAndRender() {
    const puzzle = this.#game.activePuzzle;
    this.#game.save();
    this.#renderGrid();
    this.#renderPartButtons();
    renderBookHeading(puzzle);
    const hasCursorMoved = puzzle.cursor !== this.#renderedCursor;
    if (hasCursorMoved && puzzle.cursor !== null && !puzzle.constraintEditor)
      this.#setView('board');
    renderConstraintPanel(puzzle.constraintEditor);
    renderCells(puzzle);
    this.#zoom.render(puzzle.grid, puzzle.cursor ?? findStepCell(puzzle));
    renderChainLinks(puzzle.grid, getDisplayedStep(puzzle)?.links ?? []);
    this.#photoView?.render(puzzle);
    renderKeypad(this.#editor);
    const onChangeVariant = () => this.#changeVariant().catch(showError);
    renderReport(createReport(puzzle, { onReview: this.#selectCell, onChangeVariant }));
    this.#renderCommandButtons();
    getElement('board').ariaBusy = String(puzzle.isPending && !puzzle.requestError);
    if (hasCursorMoved && !getElement('constraint-panel').contains(document.activeElement))
      this.focusCursor();
    this.#renderedCursor = puzzle.cursor;
  }

  #copyText() {
    const puzzle = this.#game.activePuzzle;
    const hasProgress = puzzle.parts
      .flatMap(({ cells }) => cells)
      .some(({ digit, kind, notes }) => kind === 'entry' && (digit || notes.length));
    /** @param {string} choice */
    function copyChoice(choice) {
      const message = choice === 'game' ? 'the game, with entries and notes' : 'the puzzle';
      copyToClipboard(formatPuzzleText(puzzle, choice === 'game'), `Copied ${message}`);
    }
    if (hasProgress) showChoiceDialog('copy-dialog', copyChoice);
    else copyChoice('puzzle');
  }

  async #downloadImage() {
    const { activePuzzle, name } = this.#game;
    const blob = await (this.#photoView
      ? encodeImage(this.#photoView.renderFullImage())
      : encodeImage(renderPrintImage(activePuzzle), 'image/png'));
    downloadBlob(blob, name, activePuzzle.mode === 'solve' ? 'solved' : 'marked');
  }
}

/** @type {Screen} */
export const puzzleScreen = {
  async prepare(id, signal) {
    const game = newGame?.id === id ? newGame : await Game.load(id);
    newGame = undefined;
    if (game && !signal.aborted) currentView = new PuzzleView(game, signal);
    return Boolean(game);
  },
  onShown: () => currentView.focusCursor(),
};

/**
 * Stores a new game, and navigates to it.
 * @param {Game} game
 * @param {AbortSignal} [signal]
 */
export async function startGame(game, signal) {
  signal?.throwIfAborted();
  await game.addToStore();
  signal?.throwIfAborted();
  newGame = game;
  await navigateTo('puzzle', game.id);
}
