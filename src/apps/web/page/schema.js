// Creates the IndexedDB database, and migrates it between schema versions.
import { computeCorrections } from './corrections.js';
import { Puzzle } from './puzzle.js';
import { decodeGame, encodeGame } from './stored_format.js';

/** @import { CellContent, Snapshot } from './snapshot.js' */
/** @import { SavedGame } from './stored_format.js' */

/** A change to the records needs a new version, and a lossless migration in `upgradeSchema`. */
export const SCHEMA_VERSION = 3;

/**
 * The boxes that each grid of a samurai shares in a version 1 game. A migration runs inside a
 * transaction, and cannot wait for the engine's geometry.
 */
const VERSION_1_SHARED_BOXES = [[8], [6], [0, 2, 6, 8], [2], [0]];

/**
 * Adds `expectedCells` to a version 1 undo or redo stack. Version 1 does not record which grid of a
 * samurai wrote a shared cell, so a filled one belongs to a step only if it is at the step's
 * cursor.
 * @param {Snapshot[]} stack
 * @param {Puzzle} puzzle
 */
function migrateHistory(stack, { cells, spec }) {
  const sharedBoxes = spec.part === undefined ? [] : VERSION_1_SHARED_BOXES[spec.part];
  /** @param {number} cell */
  const isShared = (cell) =>
    sharedBoxes.includes(3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3));
  /** @param {CellContent} content */
  const isFilled = ({ digit, notes }) => digit > 0 || notes.length > 0;
  return stack.map((snapshot, index) => ({
    ...snapshot,
    expectedCells: (stack[index + 1]?.cells ?? cells).map((content, cell) =>
      isShared(cell) && cell !== snapshot.cursor && isFilled(content)
        ? snapshot.cells[cell]
        : content,
    ),
  }));
}

/**
 * Version 2 adds `expectedCells`, revisions, and the store of corrections.
 * @param {SavedGame} game modified in place
 * @param {IDBObjectStore} corrections
 */
function migrateToVersion2(game, corrections) {
  const puzzles = game.puzzles.map(Puzzle.deserialize);
  for (const [index, saved] of game.puzzles.entries()) {
    saved.undoStack = migrateHistory(saved.undoStack, puzzles[index]);
    saved.redoStack = migrateHistory(saved.redoStack, puzzles[index]);
  }
  game.revision = '';
  for (const correction of computeCorrections(game.id, puzzles)) {
    if (correction.fixes) corrections.put(correction);
  }
}

/**
 * Version 3 adds the lists of constraints to each spec. A stored geometry lacks the engine's types
 * of constraint, so it is fetched again.
 * @param {SavedGame} game modified in place
 */
function migrateToVersion3(game) {
  for (const saved of game.puzzles) {
    delete saved.geometry;
    for (const { spec } of [saved.snapshot, ...saved.undoStack, ...saved.redoStack]) {
      if (spec) [spec.constraints, spec.uncertain.constraints] = [[], []];
    }
  }
}

/**
 * An exception aborts the upgrade transaction, which leaves the store at `oldVersion`.
 * @param {IDBOpenDBRequest} request
 * @param {number} oldVersion
 */
export function upgradeSchema(request, oldVersion) {
  const database = request.result;
  const transaction = /** @type {IDBTransaction} */ (request.transaction);
  if (oldVersion < 1) {
    database.createObjectStore('games', { keyPath: 'id' });
    database.createObjectStore('photos');
  }
  const games = transaction.objectStore('games');
  if (oldVersion < 2) {
    database.createObjectStore('corrections', { keyPath: ['bookId', 'page', 'grid'] });
    games.createIndex('evictionTime', 'evictionTime');
  }
  const gamesRequest = games.getAll();
  gamesRequest.onsuccess = () => {
    for (const game of gamesRequest.result.map(decodeGame)) {
      // The step to version 2 creates puzzles, which need the specs of version 3.
      if (oldVersion < 3) migrateToVersion3(game);
      if (oldVersion < 2) migrateToVersion2(game, transaction.objectStore('corrections'));
      games.put(encodeGame(game));
    }
  };
}
