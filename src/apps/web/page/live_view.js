// Tracks a grid in the camera's video, and draws the result of the selected mode on each frame.
import { isDialogOpen, runWithProgress } from './dialogs.js';
import { createElement, getButtons, getContext, getElement, resizeCanvas, setText } from './dom.js';
import { engine } from './engine.js';
import { Game, createId } from './game.js';
import { clearErrorIfOlder } from './notifications.js';
import { openPhoto } from './open_file.js';
import { drawGridOutline, drawOverlay } from './overlay.js';
import { encodeImage } from './photo.js';
import { Puzzle } from './puzzle.js';
import { startGame } from './puzzle_screen.js';
import { createReport } from './report.js';
import { capitalize } from './strings.js';

/** @import { Mode } from './puzzle.js' */
/** @import { GridRecord } from './records.js' */
/** @import { Report } from './report.js' */

/** In pixels. It resolves the cells of a grid that spans a third of the frame. */
const MAX_FRAME_SIDE = 960;
/** Advice that changed on every frame would be unreadable. */
const MIN_ADVICE_INTERVAL_MS = 700;
/** How long the error of a frozen frame stays over the video, with and without a grid in view. */
const ERROR_DURATIONS_MS = { tracking: 1000, searching: 5000 };
const GAME_NAME = 'Camera';

/** @param {Pick<Report, 'severity' | 'title' | 'detail'>} report */
export function renderLiveReport({ severity, title, detail }) {
  getElement('live-report').dataset.severity = severity;
  setText('live-title', title);
  setText('live-detail', detail);
}

/**
 * Returns a string that is equal for readings of the same board, wherever it is in the frame.
 * @param {GridRecord} record
 */
const getBoardKey = ({
  givens,
  entries,
  notes,
  rules,
  regions,
  cages,
  constraints,
  symbols,
  solution,
}) =>
  JSON.stringify([givens, entries, notes, rules, regions, cages, constraints, symbols, solution]);

export class LiveView {
  #video;
  #overlay = getElement('live-overlay', HTMLCanvasElement);
  /** @type {Mode} "read" reveals nothing of the solution */
  #mode = 'read';
  #displayedFrame = createElement('canvas', {});
  /** The frame that the engine is processing. */
  #pendingFrame = createElement('canvas', {});
  /** @type {GridRecord | null} of #displayedFrame */
  #record = null;
  /** @type {Puzzle | undefined} of the last confident record */
  #puzzle;
  #lastAdviceTime = -Infinity;

  /** @param {HTMLVideoElement} video */
  constructor(video) {
    this.#video = video;
    for (const button of getButtons('live-modes')) {
      const mode = /** @type {Mode} */ (button.dataset.mode);
      button.onclick = () => this.#setMode(mode === this.#mode ? 'read' : mode);
    }
    this.#setMode('read');
    getElement('freeze').onclick = () => this.#freezeFrame();
  }

  /**
   * Runs until `signal` aborts. Frames that arrive while the engine is busy are dropped.
   * @param {AbortSignal} signal
   */
  async processFrames(signal) {
    while (engine.trackFrame && !signal.aborted) {
      const nextFrame = new Promise((resolve) => this.#video.requestVideoFrameCallback(resolve));
      if (this.#video.videoWidth && !isDialogOpen()) {
        const frame = this.#pendingFrame;
        const context = this.#captureFrame(frame, MAX_FRAME_SIDE);
        const pixels = context.getImageData(0, 0, frame.width, frame.height);
        const { record, advice } = await engine.trackFrame(pixels);
        if (signal.aborted) return;
        [this.#displayedFrame, this.#pendingFrame] = [frame, this.#displayedFrame];
        this.#record = record;
        this.#render(advice);
      }
      await nextFrame;
    }
  }

  /**
   * Draws the video's current frame on `canvas`, and returns its context.
   * @param {HTMLCanvasElement} canvas
   * @param {number} maxSide in pixels
   */
  #captureFrame(canvas, maxSide) {
    const { videoWidth, videoHeight } = this.#video;
    const scale = Math.min(1, maxSide / Math.max(videoWidth, videoHeight));
    resizeCanvas(canvas, Math.round(videoWidth * scale), Math.round(videoHeight * scale));
    const context = getContext(canvas, { willReadFrequently: true });
    context.imageSmoothingQuality = 'low';
    context.drawImage(this.#video, 0, 0, canvas.width, canvas.height);
    return context;
  }

  /** @param {Mode} mode */
  #setMode(mode) {
    this.#mode = mode;
    this.#puzzle?.setMode(mode);
    for (const button of getButtons('live-modes')) {
      button.ariaPressed = String(button.dataset.mode === mode);
    }
  }

  /**
   * A confident result is drawn on a copy of its own frame, so the two stay aligned. Before that,
   * recognition is slower than the video, so the overlay is transparent.
   * @param {string} advice
   */
  #render(advice) {
    const record = this.#record;
    clearErrorIfOlder(ERROR_DURATIONS_MS[record ? 'tracking' : 'searching']);
    this.#overlay.hidden = !record;
    if (record) {
      const { width, height } = this.#displayedFrame;
      resizeCanvas(this.#overlay, width, height);
      const context = getContext(this.#overlay);
      if (record.sure) context.drawImage(this.#displayedFrame, 0, 0);
      else context.clearRect(0, 0, width, height);
      drawGridOutline(context, record);
    }
    if (record?.sure) return this.#renderResult(record);
    if (performance.now() - this.#lastAdviceTime < MIN_ADVICE_INTERVAL_MS) return;
    this.#lastAdviceTime = performance.now();
    renderLiveReport({
      severity: record ? 'warning' : 'info',
      title: record ? 'Reading…' : 'Looking for a grid…',
      detail: `${capitalize(advice)}.${record ? ' Or tap the picture, and correct it by hand.' : ''}`,
    });
  }

  /** @param {GridRecord} record a confident one */
  #renderResult(record) {
    if (!this.#puzzle || getBoardKey(this.#puzzle.reading) !== getBoardKey(record)) {
      this.#puzzle = new Puzzle(record);
      this.#puzzle.setMode(this.#mode);
    }
    const puzzle = this.#puzzle;
    this.#lastAdviceTime = -Infinity;
    if (this.#mode !== 'read' || !puzzle.grid.isClassic) {
      drawOverlay(getContext(this.#overlay), puzzle, record, puzzle);
    }
    const report = createReport(puzzle);
    if (puzzle.isIsolatedPart && (this.#mode === 'hint' || !record.solution)) {
      const detail = 'Get all five grids in view, and tap the picture.';
      Object.assign(report, { severity: 'info', title: 'Samurai', detail });
    } else if (!record.solution) {
      report.detail = 'Tap the picture to see what was read, and correct it.';
    } else if (this.#mode === 'read') {
      report.detail = 'Choose Solve, Check or Hint, or tap the picture.';
    }
    renderLiveReport(report);
  }

  /**
   * Starts a game from the displayed frame and its record. If there is no record, or only one grid
   * of a samurai, it recognizes a new frame at full size.
   */
  #freezeFrame() {
    const record = this.#record?.rules?.includes('samurai') ? null : this.#record;
    const mode = this.#mode;
    const canvas = createElement('canvas', {});
    if (record) {
      resizeCanvas(canvas, this.#displayedFrame.width, this.#displayedFrame.height);
      getContext(canvas).drawImage(this.#displayedFrame, 0, 0);
    } else if (this.#video.videoWidth) this.#captureFrame(canvas, Infinity);
    else return;
    runWithProgress('Reading…', async (signal) => {
      const photo = { canvas, file: await encodeImage(canvas) };
      if (!record) return openPhoto({ id: createId(), name: GAME_NAME, signal }, photo);
      const puzzle = Object.assign(new Puzzle(record), { mode });
      await startGame(new Game(createId(), GAME_NAME, [puzzle], puzzle, photo), signal);
    });
  }
}
