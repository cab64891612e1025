// Stores games, their photos and book corrections on this device, in IndexedDB.
import { SCHEMA_VERSION, upgradeSchema } from './schema.js';
import { decodeGame, encodeGame } from './stored_format.js';

/** @import { Correction } from './corrections.js' */
/** @import { SavedGame, SavedPhoto } from './stored_format.js' */

/**
 * @typedef {Record<'games' | 'photos' | 'corrections', IDBObjectStore>} ObjectStores
 *
 * @typedef {object} GameUpdate
 * @property {SavedGame} game
 * @property {SavedPhoto} [photo] written only if the game is not in the store
 * @property {Correction[]} corrections one with empty `fixes` is deleted
 */

export const MAX_UNEDITED_GAMES = 30;
const STORE_NAMES = ['games', 'photos', 'corrections'];

const changeChannel = new BroadcastChannel('ninesight');
/** @type {Promise<IDBDatabase> | undefined} */
let databasePromise;
/** @type {Promise<unknown>} settles when this tab's last transaction has finished */
let transactionQueue = Promise.resolve();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function getResult(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBObjectStore} games
 * @param {string} id
 */
async function readGame(games, id) {
  const record = await getResult(games.get(id));
  return record ? decodeGame(record) : undefined;
}

async function openDatabase() {
  const request = indexedDB.open('ninesight', SCHEMA_VERSION);
  request.onupgradeneeded = ({ oldVersion }) => upgradeSchema(request, oldVersion);
  const database = await getResult(request);
  // Another tab may need it closed, and a phone may close it in the background.
  database.onversionchange = database.onclose = () => {
    database.close();
    databasePromise = undefined;
  };
  return database;
}

/**
 * Runs `operation` in a transaction, after all earlier transactions of this tab have finished.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: ObjectStores) => Promise<T> | T} operation may await only its own requests
 * @returns {Promise<T>} the result of `operation`, after the commit
 */
function runTransaction(mode, operation) {
  const result = transactionQueue.then(async () => {
    const database = await (databasePromise ??= openDatabase()).catch((error) => {
      databasePromise = undefined;
      throw error;
    });
    const transaction = database.transaction(STORE_NAMES, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [games, photos, corrections] = STORE_NAMES.map((name) => transaction.objectStore(name));
    const [value] = await Promise.all([operation({ games, photos, corrections }), committed]);
    return value;
  });
  transactionQueue = result.catch(() => {}); // the caller handles the error
  return result;
}

/** @type {(corrections: IDBObjectStore, correction: Correction) => void} */
function writeCorrection(corrections, correction) {
  if (correction.fixes) corrections.put(correction);
  else corrections.delete([correction.bookId, correction.page, correction.grid]);
}

/**
 * Calls `listener` whenever another tab may have changed the store.
 * @param {() => unknown} listener
 * @param {AbortSignal} signal removes the listener
 */
export function observeStore(listener, signal) {
  changeChannel.addEventListener('message', listener, { signal });
  // A suspended tab receives no messages.
  document.addEventListener('visibilitychange', () => document.hidden || listener(), { signal });
}

/** @returns {Promise<SavedGame[]>} the most recently opened first */
export async function listGames() {
  const records = await runTransaction('readonly', ({ games }) => getResult(games.getAll()));
  return records.map(decodeGame).sort((a, b) => b.time - a.time);
}

/**
 * @param {string} id
 * @returns {Promise<{game?: SavedGame, photo?: SavedPhoto}>}
 */
export function loadGame(id) {
  return runTransaction('readonly', async ({ games, photos }) => ({
    game: await readGame(games, id),
    photo: await getResult(photos.get(id)),
  }));
}

/**
 * Reads and writes a game in one transaction, so that no other tab can write in between. An
 * insertion evicts the oldest unedited games in excess of MAX_UNEDITED_GAMES.
 * @param {string} id
 * @param {(stored: SavedGame | undefined) => GameUpdate | undefined} createUpdate
 * @returns {Promise<SavedGame | undefined>} the game that was written
 */
export async function updateGame(id, createUpdate) {
  let hasNewRevision = false;
  const written = await runTransaction('readwrite', async ({ games, photos, corrections }) => {
    const stored = await readGame(games, id);
    const update = createUpdate(stored);
    if (!update) return undefined;
    hasNewRevision = update.game.revision !== stored?.revision;
    games.put(encodeGame(update.game));
    for (const correction of update.corrections) writeCorrection(corrections, correction);
    if (!stored) {
      photos.put(update.photo, id);
      const uneditedIds = await getResult(games.index('evictionTime').getAllKeys());
      for (const evictedId of uneditedIds.slice(0, -MAX_UNEDITED_GAMES)) {
        games.delete(evictedId);
        photos.delete(evictedId);
      }
    }
    return update.game;
  });
  if (hasNewRevision) changeChannel.postMessage(null);
  return written;
}

/**
 * @param {string} bookId
 * @returns {Promise<Correction[]>} ordered by page and grid
 */
export function listCorrections(bookId) {
  const keyRange = IDBKeyRange.bound([bookId], [bookId, Infinity]);
  return runTransaction('readonly', ({ corrections }) => getResult(corrections.getAll(keyRange)));
}

/**
 * Stores a correction that belongs to no game, or deletes it if its `fixes` are empty.
 * @param {Correction} correction
 */
export async function saveCorrection(correction) {
  await runTransaction('readwrite', ({ corrections }) => writeCorrection(corrections, correction));
  changeChannel.postMessage(null);
}

/** Returns the number of corrected grids in all books. */
export function countCorrections() {
  return runTransaction('readonly', ({ corrections }) => getResult(corrections.count()));
}

/** @param {boolean} includeCorrections */
export async function clearGames(includeCorrections) {
  await runTransaction('readwrite', ({ games, photos, corrections }) => {
    games.clear();
    photos.clear();
    if (includeCorrections) corrections.clear();
  });
  changeChannel.postMessage(null);
}
