// Converts games from and to their IndexedDB records, whose field names are fixed by release 1.1.0.

/** @import { SavedPuzzle } from './puzzle.js' */
/** @import { CellContent, Snapshot } from './snapshot.js' */
/** @import { PuzzleSpec } from './spec.js' */

/**
 * @typedef {object} SavedGame the puzzles of one image, or one puzzle of a text
 * @property {string} id
 * @property {string} name
 * @property {number} time when it was last open, in milliseconds since the epoch
 * @property {string} revision changes with every edit, but not with the cursor or the mode
 * @property {SavedPuzzle[]} puzzles
 * @property {number} activeIndex into `puzzles`
 *
 * @typedef {{bytes: ArrayBuffer, type: string}} SavedPhoto not a Blob, which Safari may reject
 *
 * @typedef {Record<string, any>} StoredObject an object with the stored field names
 *
 * @typedef {{[name: string]: string | [storedName: string, nested: FieldMap]}} FieldMap the stored
 *   name of each field. A nested map applies to the field's value, or to each element of an array.
 */

// Each map lists every field, in the order in which the page creates them, because merge.js
// compares objects as JSON.

/** @type {Record<keyof CellContent, FieldMap[string]>} */
const CELL_FIELDS = {
  digit: 'digit',
  kind: 'kind',
  notes: 'notes',
  readingFlag: 'unsure',
  isRevealed: 'revealed',
  isTranscribed: 'isTranscribed',
};

/** @type {Record<keyof PuzzleSpec, FieldMap[string]>} */
const SPEC_FIELDS = {
  size: 'size',
  boxWidth: 'boxWidth',
  rules: 'rules',
  part: 'part',
  regionEdges: 'regions',
  regionLabels: 'regionLabels',
  cageEdges: 'cages',
  sums: 'sums',
  constraints: 'constraints',
  uncertain: [
    'doubts',
    { regionEdges: 'regions', cageEdges: 'cages', sums: 'sums', constraints: 'constraints' },
  ],
};

/** @type {Record<keyof Snapshot, FieldMap[string]>} */
const SNAPSHOT_FIELDS = {
  cells: ['cells', CELL_FIELDS],
  spec: ['layout', SPEC_FIELDS],
  isTyping: 'typing',
  cursor: 'cursor',
  expectedCells: ['expectedCells', CELL_FIELDS],
};

/** @type {Record<keyof SavedPuzzle, FieldMap[string]>} */
const PUZZLE_FIELDS = {
  reading: 'reading',
  solveResult: 'standing',
  solveInput: 'asked',
  geometry: 'geometry',
  snapshot: ['now', SNAPSHOT_FIELDS],
  undoStack: ['past', SNAPSHOT_FIELDS],
  redoStack: ['future', SNAPSHOT_FIELDS],
  mode: 'mode',
  stepIndex: 'position',
  selectedKind: 'selectedKind',
  priorFixes: 'priorFixes',
  isNotesMode: 'isNotesMode',
  bookContext: 'bookContext',
};

/** @type {Record<keyof SavedGame, FieldMap[string]>} */
const GAME_FIELDS = {
  id: 'id',
  name: 'name',
  time: 'time',
  revision: 'revision',
  puzzles: ['puzzles', PUZZLE_FIELDS],
  activeIndex: 'current',
};

/**
 * Returns a copy of `game` with its fields renamed. An object that is referenced several times is
 * copied once, so the snapshots of a history still share their unchanged cells.
 * @param {StoredObject} game
 * @param {boolean} isEncoding true to produce the stored names, and false to consume them
 * @returns {any}
 */
function renameFields(game, isEncoding) {
  const copies = new Map();
  /** @type {(value: any, fields: FieldMap) => unknown} */
  const copyValue = (value, fields) => {
    if (!copies.has(value)) {
      const copy = Array.isArray(value)
        ? value.map((element) => copyValue(element, fields))
        : copyObject(value, fields);
      copies.set(value, copy);
    }
    return copies.get(value);
  };
  /** @type {(object: StoredObject, fields: FieldMap) => StoredObject} */
  const copyObject = (object, fields) => {
    /** @type {StoredObject} */
    const copy = {};
    for (const [name, field] of Object.entries(fields)) {
      const [storedName, nestedFields] = typeof field === 'string' ? [field] : field;
      const [sourceName, targetName] = isEncoding ? [name, storedName] : [storedName, name];
      const value = object[sourceName];
      if (value === undefined) continue;
      copy[targetName] = nestedFields ? copyValue(value, nestedFields) : value;
    }
    return copy;
  };
  return copyObject(game, GAME_FIELDS);
}

/**
 * Returns the record for `game`. Only an unedited game has an `evictionTime`, and can be evicted.
 * @param {SavedGame} game
 * @returns {StoredObject}
 */
export function encodeGame(game) {
  const isEdited = game.puzzles.some(
    (puzzle) => puzzle.undoStack.length || puzzle.redoStack.length,
  );
  return { ...renameFields(game, true), evictionTime: isEdited ? undefined : game.time };
}

/**
 * @param {StoredObject} record
 * @returns {SavedGame}
 */
export const decodeGame = (record) => renameFields(record, false);
