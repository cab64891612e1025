// Enlarges a board whose notes are too small to read, so that it scrolls within its stage.
import { getCellElement } from './board_view.js';
import { getElement } from './dom.js';

/** @import { Grid } from './grid.js' */

// Font sizes of notes.
const MIN_NOTE_PIXELS = 7;
const ZOOMED_NOTE_PIXELS = 10;
/** As a fraction of the space for one note, as in board.css and shapes.css. */
const NOTE_SCALES = { normal: 0.88, compact: 0.7 };

export class BoardZoom {
  /** @type {boolean | undefined} until the user chooses, the board is enlarged once it has notes */
  #userChoice;
  #hasHadNotes = false;
  /** @type {Grid | undefined} */
  #grid;
  /** @type {number | undefined} */
  #targetCell;

  /** @param {AbortSignal} signal aborts when the user leaves the screen */
  constructor(signal) {
    getElement('zoom').onclick = () => {
      this.#userChoice = getElement('zoom').ariaPressed !== 'true';
      this.#update(false);
    };
    const observer = new ResizeObserver(() => this.#update(true));
    observer.observe(getElement('board-stage'));
    signal.addEventListener('abort', () => observer.disconnect());
  }

  /**
   * Call it after the cells are rendered.
   * @param {Grid} grid
   * @param {number | undefined} targetCell scrolled into view whenever it changes
   */
  render(grid, targetCell) {
    const hasTargetMoved = targetCell !== this.#targetCell;
    [this.#grid, this.#targetCell] = [grid, targetCell];
    this.#hasHadNotes ||= getElement('board').querySelector('.candidate') !== null;
    this.#update(hasTargetMoved);
  }

  /** @param {boolean} scrollsToTarget */
  #update(scrollsToTarget) {
    const stage = getElement('board-stage');
    if (!this.#grid) return;
    const { size, notesPerRow, geometry, margins } = this.#grid;
    const noteScale = NOTE_SCALES[geometry.compact ? 'compact' : 'normal'] / notesPerRow;
    // It is 0 while the photo replaces the board.
    const fittedSide = getElement('board-sizer').offsetWidth;
    const isTooSmall =
      fittedSide > 0 && (noteScale * fittedSide) / (size + margins.total) < MIN_NOTE_PIXELS;
    // A drag in the constraint editor draws, and so cannot scroll.
    const isZoomed =
      isTooSmall &&
      getElement('constraint-panel').hidden === true &&
      (this.#userChoice ?? this.#hasHadNotes);
    const hasChanged = isZoomed !== stage.hasAttribute('data-zoomed');
    getElement('zoom').hidden = !isTooSmall;
    getElement('zoom').ariaPressed = String(isZoomed);
    stage.toggleAttribute('data-zoomed', isZoomed);
    stage.style.setProperty('--zoomed-cell-size', `${Math.ceil(ZOOMED_NOTE_PIXELS / noteScale)}px`);
    if (!isZoomed || this.#targetCell === undefined || !(scrollsToTarget || hasChanged)) return;
    const position = hasChanged ? 'center' : 'nearest';
    const target = getCellElement(this.#targetCell);
    target.scrollIntoView({ block: position, inline: position });
    if (!target.classList.contains('region')) return;
    // Show as much of a hint's region as fits around the target.
    const region = [...getElement('board').querySelectorAll('.region')];
    for (const cell of [region.at(-1), region[0], target]) {
      cell?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    }
  }
}
