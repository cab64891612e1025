// Three-way merges of a puzzle's state: for undo and redo, and for edits from another tab.
import { getConstraintKey, parseSpec } from './spec.js';

/** @import { SavedPuzzle } from './puzzle.js' */
/** @import { ListedConstraint } from './records.js' */
/** @import { CellContent, Snapshot } from './snapshot.js' */
/** @import { PuzzleSpec } from './spec.js' */

/** @type {(a: unknown, b: unknown) => boolean} */
const isEqual = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * Returns `preferred` if it differs from `base`, and otherwise `other`.
 * @template T
 * @param {T} base
 * @param {T} preferred
 * @param {T} other
 */
const mergeValue = (base, preferred, other) => (isEqual(base, preferred) ? other : preferred);

/**
 * Applies `mergeValue` to each element. The arrays must have equal lengths.
 * @template T
 * @param {T[]} base
 * @param {T[]} preferred
 * @param {T[]} other
 */
const mergeElements = (base, preferred, other) =>
  base.map((element, index) => mergeValue(element, preferred[index], other[index]));

/** @type {<T>(base: T[], local: T[], stored: T[]) => T[]} */
const mergeSets = (base, local, stored) =>
  [...new Set([...stored, ...local])].filter(
    (member) => !base.includes(member) || (local.includes(member) && stored.includes(member)),
  );

/** @param {ListedConstraint[][]} versions base, local and stored */
function mergeConstraints(...versions) {
  const constraintsByKey = new Map(versions.flat().map((item) => [getConstraintKey(item), item]));
  const [base, local, stored] = versions.map((version) => version.map(getConstraintKey));
  return mergeSets(base, local, stored).flatMap((key) => constraintsByKey.get(key) ?? []);
}

/**
 * Returns the cells after an undo or redo to `target`. Only the cells of that step change, and of
 * those only the ones that another grid of a samurai has not written since.
 * @param {CellContent[]} cells
 * @param {Snapshot} target
 */
export function revertCells(cells, { cells: targetCells, expectedCells = cells }) {
  if (targetCells.length !== cells.length) return targetCells;
  return mergeElements(expectedCells, cells, targetCells);
}

/**
 * Whether the cells or the history differ. The arrays are immutable, so identity is sufficient.
 * @param {SavedPuzzle} base
 * @param {SavedPuzzle} local derived from `base` in this tab
 */
export const hasEdits = (base, local) =>
  local.snapshot.cells !== base.snapshot.cells ||
  local.undoStack !== base.undoStack ||
  local.redoStack !== base.redoStack;

/** @type {(base: PuzzleSpec, local: PuzzleSpec, stored: PuzzleSpec) => PuzzleSpec} */
const mergeSpecs = (base, local, stored) => ({
  ...stored,
  rules: mergeSets(base.rules, local.rules, stored.rules),
  boxWidth: mergeValue(base.boxWidth, local.boxWidth, stored.boxWidth),
  uncertain: mergeValue(base.uncertain, local.uncertain, stored.uncertain),
  regionEdges: mergeSets(base.regionEdges, local.regionEdges, stored.regionEdges),
  regionLabels: mergeValue(base.regionLabels, local.regionLabels, stored.regionLabels),
  cageEdges: mergeSets(base.cageEdges, local.cageEdges, stored.cageEdges),
  sums: mergeElements(base.sums, local.sums, stored.sums),
  constraints: mergeConstraints(base.constraints, local.constraints, stored.constraints),
});

/**
 * @param {SavedPuzzle[]} versions base, local and stored
 * @returns {Snapshot} the local state if the sizes differ, since the cells then do not correspond
 */
function mergeSnapshots(versions) {
  const [base, local, stored] = versions.map(({ snapshot }) => snapshot);
  if ([base, stored].some(({ cells }) => cells.length !== local.cells.length)) return local;
  const [baseSpec, localSpec, storedSpec] = versions.map(
    ({ snapshot, reading }) => snapshot.spec ?? parseSpec(reading),
  );
  return {
    cells: mergeElements(base.cells, local.cells, stored.cells),
    spec: local.spec ? mergeSpecs(baseSpec, localSpec, storedSpec) : stored.spec,
    isTyping: mergeValue(base.isTyping, local.isTyping, stored.isTyping),
    cursor: local.cursor,
  };
}

/**
 * Rebases this tab's edits onto the stored puzzle, as one undo step. If both tabs wrote a cell, the
 * local value applies, and undo restores the stored one.
 * @param {SavedPuzzle} base the version that this tab last read or wrote
 * @param {SavedPuzzle} local
 * @param {SavedPuzzle} stored
 * @returns {Pick<SavedPuzzle, 'snapshot' | 'undoStack' | 'redoStack'>}
 */
export function mergePuzzle(base, local, stored) {
  let { snapshot, undoStack, redoStack } = stored;
  if (hasEdits(base, local)) {
    snapshot = mergeSnapshots([base, local, stored]);
    [undoStack, redoStack] = [
      [...undoStack, { ...stored.snapshot, expectedCells: snapshot.cells }],
      [],
    ];
  } else if (snapshot.cells.length === local.snapshot.cells.length) {
    // Each tab has its own selection, but the insertion point follows the givens being typed.
    const followsTyping = snapshot.isTyping && local.snapshot.cursor === base.snapshot.cursor;
    if (!followsTyping) snapshot = { ...snapshot, cursor: local.snapshot.cursor };
  }
  // The spec's identity keys its geometry, and the screen rebuilds the board when it changes.
  if (isEqual(snapshot.spec, local.snapshot.spec))
    snapshot = { ...snapshot, spec: local.snapshot.spec };
  return { snapshot, undoStack, redoStack };
}
