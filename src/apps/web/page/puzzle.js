// One grid with the user's edits and undo history. The page owns the cells, so an edit never waits
// for the engine. Each response of the engine is cached with its request, and is used only while
// the board would make the same request.
import { engine } from './engine.js';
import { EMPTY_GEOMETRY, fetchGeometries, geometryCache } from './geometry.js';
import { Grid } from './grid.js';
import { createStepPlan, isStepApplied } from './hints.js';
import { mergePuzzle, revertCells } from './merge.js';
import { formatEngineInput, formatProgressFixes } from './puzzle_text.js';
import { formatDigit, getDigit, getSymbol, isGridRecord } from './records.js';
import { isUncertain, parseCells } from './snapshot.js';
import { createRuleFields, parseSpec } from './spec.js';

/** @import { BookContext } from './book_report.js' */
/** @import { ConstraintEditor } from './constraint_editor.js' */
/** @import { Command, EngineOptions } from './engine_interface.js' */
/** @import { Geometry } from './geometry.js' */
/** @import { StepPlan } from './hints.js' */
/** @import { DigitKind, GridRecord } from './records.js' */
/** @import { CellContent, Snapshot } from './snapshot.js' */

/**
 * @typedef {'read' | 'solve' | 'check' | 'hint' | 'explain'} Mode
 *
 * @typedef {object} SavedPuzzle the fields of a Puzzle that persist
 * @property {GridRecord} reading
 * @property {GridRecord} solveResult
 * @property {string} [solveInput] the text for which the engine returned `solveResult`; by default
 *   its givens
 * @property {Geometry} [geometry] of the current spec, if the engine has returned it
 * @property {Snapshot} snapshot
 * @property {Snapshot[]} undoStack
 * @property {Snapshot[]} redoStack
 * @property {Mode} mode
 * @property {number} stepIndex
 * @property {DigitKind} [selectedKind]
 * @property {string} [priorFixes]
 * @property {boolean} [isNotesMode]
 * @property {BookContext} [bookContext]
 */

const MAX_UNDO_STEPS = 500;

export class Puzzle {
  /** @type {Snapshot} */
  #snapshot;
  /** @type {Snapshot[]} */
  #undoStack = [];
  /** @type {Snapshot[]} */
  #redoStack = [];
  /** @type {Grid} */
  #grid;
  /** @type {{input: string, result: GridRecord}} the last response to `solve` */
  #lastSolve;
  /** @type {{key: string, plan: StepPlan} | undefined} the last response to `hint` or `explain` */
  #lastSteps;
  #requestController = new AbortController();
  /** @type {string | undefined} identifies the hint that the user requested, once it has arrived */
  #hintKey;

  /** @type {Mode} */
  mode = 'read';
  /** The displayed level of a hint, or the displayed step of an explanation. */
  stepIndex = 0;
  /** @type {unknown} set if the last request to the engine failed */
  requestError;
  onChange = () => {};
  /** @type {Puzzle[]} the five grids of its samurai, or only this puzzle */
  parts = [this];
  /** Whether it is a grid of a paged book, so that edits are corrections. */
  isInBook = false;
  /** The grid's stored corrections when this puzzle was created; `reading` may include them. */
  priorFixes = '';
  /** @type {DigitKind | undefined} the kind that the user last selected for an empty cell */
  selectedKind;
  /** Whether digit keys toggle notes. It is equal in all grids of a samurai. */
  isNotesMode = false;
  /** @type {BookContext | undefined} set for a grid that was opened from a list */
  bookContext;
  /** @type {ConstraintEditor | undefined} while it is set, the unfinished rules are not solved */
  constraintEditor;

  /**
   * @param {GridRecord} record the grid as the engine read it
   * @param {boolean} [isTyping]
   */
  constructor({ geometry, ...reading }, isTyping = false) {
    const spec = parseSpec(reading);
    if (geometry) geometryCache.set(spec, geometry);
    /** @type {GridRecord} */
    this.reading = reading;
    /** The rules of `reading`, before any edit. */
    this.initialGrid = this.#grid = new Grid(spec, geometry ?? EMPTY_GEOMETRY);
    this.#lastSolve = { input: '', result: reading };
    const cells = parseCells(reading, this.initialGrid);
    this.#snapshot = { cells, isTyping, cursor: isTyping ? 0 : null };
  }

  /** @param {SavedPuzzle} saved */
  static deserialize(saved) {
    const { reading, mode, stepIndex, selectedKind, priorFixes = '', isNotesMode = false } = saved;
    const puzzle = Object.assign(new Puzzle(reading), {
      mode,
      stepIndex,
      selectedKind,
      priorFixes,
      isNotesMode,
      bookContext: saved.bookContext,
    });
    puzzle.#setHistory(saved);
    puzzle.#lastSolve = {
      input: saved.solveInput ?? saved.solveResult.givens,
      result: saved.solveResult,
    };
    if (saved.geometry) geometryCache.set(puzzle.spec, saved.geometry);
    return puzzle;
  }

  /** @returns {SavedPuzzle} */
  serialize() {
    return {
      reading: this.reading,
      solveResult: this.#lastSolve.result,
      solveInput: this.#lastSolve.input,
      geometry: geometryCache.get(this.spec),
      snapshot: this.#snapshot,
      undoStack: this.#undoStack,
      redoStack: this.#redoStack,
      mode: this.mode,
      stepIndex: this.stepIndex,
      selectedKind: this.selectedKind,
      priorFixes: this.priorFixes,
      isNotesMode: this.isNotesMode,
      bookContext: this.bookContext,
    };
  }

  /**
   * Merges in the edits that another tab has stored.
   * @param {SavedPuzzle} base the version that this tab last read or wrote
   * @param {SavedPuzzle} stored
   */
  mergeStored(base, stored) {
    this.#setHistory(mergePuzzle(base, this.serialize(), stored));
    this.stepIndex = 0;
    if (this.isTyping) this.mode = 'read';
  }

  get cells() {
    return this.#snapshot.cells;
  }

  get spec() {
    return this.#snapshot.spec ?? this.initialGrid.spec;
  }

  /** After an edit to the rules, it keeps the previous shapes until the engine returns new ones. */
  get grid() {
    const { spec } = this;
    const previous = this.#grid.size === spec.size ? this.#grid.geometry : EMPTY_GEOMETRY;
    const geometry = geometryCache.get(spec) ?? previous;
    if (spec !== this.#grid.spec || geometry !== this.#grid.geometry) {
      this.#grid = new Grid(spec, geometry);
    }
    return this.#grid;
  }

  /** Why the current lines and sums make no valid puzzle; undefined if they do, or if unknown. */
  get specError() {
    return geometryCache.get(this.spec)?.error;
  }

  /** Whether it is one grid of a samurai without the other four, as from the live camera. */
  get isIsolatedPart() {
    return this.spec.part !== undefined && this.parts.length === 1;
  }

  get isTyping() {
    return this.#snapshot.isTyping;
  }

  get cursor() {
    return this.#snapshot.cursor;
  }

  get canUndo() {
    return this.#undoStack.length > 0;
  }

  get canRedo() {
    return this.#redoStack.length > 0;
  }

  /** The engine's record for the current givens and rules; undefined until it has solved them. */
  get solveResult() {
    if (this.#lastSolve.input === formatEngineInput(this)) return this.#lastSolve.result;
    const isUnedited = this.parts.every(
      (part) => !part.#snapshot.spec && part.reading.givens === part.formatBoard('given'),
    );
    return isUnedited ? this.reading : undefined;
  }

  /** The steps from the current board; undefined if the mode needs none, or until they arrive. */
  get stepPlan() {
    return this.#lastSteps?.key === this.#getStepsKey() ? this.#lastSteps.plan : undefined;
  }

  /** Whether the engine has yet to return the geometry, the solve result or the steps. */
  get isPending() {
    if (!geometryCache.has(this.spec)) return true;
    if (this.constraintEditor) return false;
    return !this.solveResult || (Boolean(this.#getStepsKey()) && !this.stepPlan);
  }

  /** Returns the current rules and givens as the fields of a record. */
  createRecord() {
    const { symbols } = this.reading;
    return { ...createRuleFields(this.spec), symbols, givens: this.formatBoard('given') };
  }

  /**
   * Returns the digits of one kind as a board string.
   * @param {DigitKind} kind
   */
  formatBoard(kind) {
    return this.cells.map((cell) => formatDigit(cell.kind === kind ? cell.digit : 0)).join('');
  }

  /** @param {(content: CellContent, cell: number) => unknown} predicate */
  findCells(predicate) {
    return this.cells.flatMap((content, cell) => (predicate(content, cell) ? cell : []));
  }

  /** Returns the cells that differ from the solution. Those in `possible` may be misread. */
  findMistakes() {
    const solution = this.solveResult?.solution;
    const mistakes = this.findCells(
      ({ digit }, cell) => solution && digit && digit !== getDigit(solution, cell),
    );
    const { certain = [], possible = [] } = Object.groupBy(mistakes, (cell) =>
      isUncertain(this.cells[cell]) ? 'possible' : 'certain',
    );
    return { certain, possible };
  }

  /**
   * Returns the kind of the digit that `cell` has or last had; undefined if it never had one.
   * @param {number} cell
   */
  findLastKind(cell) {
    const history = [...this.#undoStack, this.#snapshot];
    return history.findLast(({ cells }) => cells[cell]?.digit)?.cells[cell].kind;
  }

  /** @param {number} digit */
  getSymbol = (digit) => getSymbol(this.reading, digit);

  /**
   * Applies `change` as one undo step.
   * @param {Partial<Snapshot>} change
   */
  applyEdit(change) {
    const next = { ...this.#snapshot, ...change };
    const previous = { ...this.#snapshot, expectedCells: next.cells };
    this.#undoStack = [...this.#undoStack.slice(1 - MAX_UNDO_STEPS), previous];
    this.#redoStack = [];
    this.#setSnapshot(next);
  }

  /** Ends the typing of givens and clears the selection, as one undo step. */
  finishTyping() {
    this.applyEdit({ isTyping: false, cursor: null });
  }

  undo() {
    this.#stepHistory(true);
  }

  redo() {
    this.#stepHistory(false);
  }

  /** @param {number | null} cursor */
  setCursor(cursor) {
    this.#snapshot = { ...this.#snapshot, cursor };
    this.onChange();
  }

  /**
   * Also clears the selection, and ends the typing of givens.
   * @param {Mode} mode
   */
  setMode(mode) {
    if (mode !== this.mode) this.stepIndex = 0;
    this.#hintKey = undefined;
    // The other grids of a samurai are solved and checked with this one, but show no steps.
    for (const part of this.parts) part.mode = isStepMode(mode) ? 'read' : mode;
    this.mode = mode;
    this.#snapshot = { ...this.#snapshot, cursor: null };
    if (this.isTyping) this.applyEdit({ isTyping: false });
    else this.refresh();
  }

  /** @param {number} stepIndex */
  setStepIndex(stepIndex) {
    this.stepIndex = stepIndex;
    this.onChange();
  }

  /**
   * Calls `onChange` at once, and again after fetching what is pending. It never rejects: a failure
   * sets `requestError`.
   */
  async refresh() {
    this.#requestController.abort();
    const { signal } = (this.#requestController = new AbortController());
    this.requestError = undefined;
    this.#endOutdatedHint();
    this.onChange();
    if (!this.isPending) return;
    try {
      if (!geometryCache.has(this.spec)) {
        await fetchGeometries([this.spec]);
        signal.throwIfAborted();
        this.onChange();
      }
      if (!this.solveResult && !this.constraintEditor) await this.#fetchSolveResult(signal);
      const key = this.#getStepsKey();
      if (key && !this.stepPlan) this.#lastSteps = { key, plan: await this.#fetchSteps(signal) };
    } catch (error) {
      if (signal.aborted) return;
      this.requestError = error;
    }
    this.#endOutdatedHint();
    this.onChange();
  }

  /**
   * Ends the mode "hint" if the board now has another hint than the one that the user requested.
   */
  #endOutdatedHint() {
    if (this.mode !== 'hint' || this.isPending) return;
    const key = this.stepPlan?.steps[0]?.text ?? this.findMistakes().certain.join();
    if ((this.#hintKey ??= key) !== key) this.mode = 'read';
  }

  /** @param {Pick<SavedPuzzle, 'snapshot' | 'undoStack' | 'redoStack'>} history */
  #setHistory({ snapshot, undoStack, redoStack }) {
    [this.#snapshot, this.#undoStack, this.#redoStack] = [snapshot, undoStack, redoStack];
  }

  /** @param {boolean} isUndo false to redo */
  #stepHistory(isUndo) {
    const stacks = [this.#undoStack, this.#redoStack];
    const [source, destination] = isUndo ? stacks : stacks.toReversed();
    const target = source.at(-1);
    if (!target) return;
    const cells = revertCells(this.cells, target);
    const updated = [
      source.slice(0, -1),
      [...destination, { ...this.#snapshot, expectedCells: cells }],
    ];
    [this.#undoStack, this.#redoStack] = isUndo ? updated : updated.toReversed();
    this.#setSnapshot({ ...target, cells, expectedCells: undefined });
  }

  /**
   * Also copies each changed shared cell to the other grid of the samurai.
   * @param {Snapshot} snapshot
   */
  #setSnapshot(snapshot) {
    const sharedCells = this.isIsolatedPart ? [] : (this.grid.geometry.samurai?.shared ?? []);
    for (const { cell, part, other } of sharedCells) {
      if (snapshot.cells[cell] === this.cells[cell]) continue;
      const neighbor = this.parts[part];
      const cells = neighbor.cells.with(other, snapshot.cells[cell]);
      neighbor.#snapshot = { ...neighbor.#snapshot, cells };
    }
    this.#snapshot = snapshot;
    if (this.mode !== 'hint') this.stepIndex = 0;
    if (snapshot.isTyping) this.mode = 'read';
    this.refresh();
  }

  /**
   * Returns a string that identifies the request for steps, or an empty one if none is needed.
   * While the board has a mistake, Hint reports that mistake and needs no steps.
   */
  #getStepsKey() {
    const needsSteps =
      this.mode === 'explain' || (this.mode === 'hint' && !this.findMistakes().certain.length);
    if (!needsSteps || !this.solveResult?.solution || this.isIsolatedPart) return '';
    return [this.mode, formatEngineInput(this), formatProgressFixes(this)].join(' ');
  }

  /**
   * @param {Command} command
   * @param {EngineOptions} options
   * @param {AbortSignal} signal
   */
  async #runCommand(command, options, signal) {
    const input = formatEngineInput(this);
    const records = await engine.runCommand(command, { input, options, signal });
    signal.throwIfAborted();
    if (!records.length || !records.every(isGridRecord)) {
      throw new Error(`expected grid records from ${command}, but got ${JSON.stringify(records)}`);
    }
    return records;
  }

  /** @param {AbortSignal} signal */
  async #fetchSolveResult(signal) {
    const input = formatEngineInput(this);
    const records = await this.#runCommand('solve', {}, signal);
    for (const [index, part] of this.parts.entries()) {
      part.#lastSolve = { input, result: records[index] };
    }
  }

  /**
   * The engine ignores partial notes, so its hint may be an elimination that the board already
   * shows. The later steps are then fetched too.
   * @param {AbortSignal} signal
   */
  async #fetchSteps(signal) {
    const fix = formatProgressFixes(this);
    const options = { grid: this.parts.indexOf(this) + 1, ...(fix && { fix }) };
    const [hint] = await this.#runCommand('hint', { ...options, candidates: true }, signal);
    let { steps = [] } = hint;
    if (this.mode === 'explain' || (steps.length && isStepApplied(this, steps[0]))) {
      [{ steps = [] }] = await this.#runCommand('explain', options, signal);
    }
    return createStepPlan(this, steps, hint.candidates ?? []);
  }
}

/** @param {Mode} mode */
export const isStepMode = (mode) => mode === 'hint' || mode === 'explain';
