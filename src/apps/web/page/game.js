// A game is the set of puzzles from one input, synchronized with the store.
import { computeCorrections, parseBookId } from './corrections.js';
import { fetchGeometries } from './geometry.js';
import { hasEdits } from './merge.js';
import { showToast } from './notifications.js';
import { loadPhoto } from './photo.js';
import { Puzzle } from './puzzle.js';
import { findParts } from './records.js';
import * as store from './store.js';

/** @import { Photo } from './photo.js' */
/** @import { SavedGame, SavedPhoto } from './stored_format.js' */

let hasRequestedPersistence = false;

/** Called after an edit, not at startup, because Firefox prompts the user. */
function requestPersistence() {
  if (!hasRequestedPersistence) navigator.storage?.persist(); // undefined over plain HTTP
  hasRequestedPersistence = true;
}

/** Returns a random id. `crypto.randomUUID` is unavailable over plain HTTP. */
export const createId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export class Game {
  /** @type {Map<string, Game>} games whose last write failed, as in some private windows */
  static #unsavedGames = new Map();

  /** @type {SavedGame} the version last read or written, which is the base of a merge */
  #base;
  /** @type {SavedPhoto | undefined} */
  #savedPhoto;
  #isNew = true;
  #isSaveQueued = false;

  /**
   * @param {string} id
   * @param {string} name
   * @param {Puzzle[]} puzzles
   * @param {Puzzle} activePuzzle the element of `puzzles` that the board displays
   * @param {Photo} [photo]
   */
  constructor(id, name, puzzles, activePuzzle, photo) {
    this.id = id;
    this.name = name;
    this.puzzles = puzzles;
    this.activePuzzle = activePuzzle;
    this.photo = photo;
    for (const puzzle of puzzles) {
      puzzle.parts = findParts(puzzles, puzzle, ({ spec }) => spec.part);
      puzzle.isInBook = parseBookId(id) !== undefined;
    }
    this.#base = this.#serialize(createId());
  }

  /**
   * Resolves to the game `id`, or to undefined if it does not exist. Rejects if the game was stored
   * without geometry, as by release 1.1.0, and the engine cannot supply it.
   * @param {string} id
   */
  static async load(id) {
    const { game: saved, photo: savedPhoto } = (await store.loadGame(id).catch(() => null)) ?? {};
    if (!saved || Game.#unsavedGames.has(id)) return Game.#unsavedGames.get(id);
    const puzzles = saved.puzzles.map(Puzzle.deserialize);
    await fetchGeometries(puzzles.map(({ spec }) => spec));
    const file = savedPhoto && new Blob([savedPhoto.bytes], { type: savedPhoto.type });
    const photo = (file && (await loadPhoto(file))) ?? undefined;
    const game = new Game(id, saved.name, puzzles, puzzles[saved.activeIndex], photo);
    [game.#base, game.#savedPhoto, game.#isNew] = [saved, savedPhoto, false];
    return game;
  }

  /**
   * Returns the corrections to a book that could not be written to the store.
   * @param {string} bookId
   */
  static listUnsavedCorrections(bookId) {
    return [...Game.#unsavedGames.values()]
      .filter((game) => parseBookId(game.id) === bookId && game.#hasEdits())
      .flatMap(({ id, puzzles }) => computeCorrections(id, puzzles));
  }

  /** Writes a new game to the store, with its photo. */
  async addToStore() {
    const file = this.photo?.file;
    this.#savedPhoto = file && { bytes: await file.arrayBuffer(), type: file.type };
    await this.save();
  }

  /** Merges in the edits of other tabs, and writes the result. On failure it stays in memory. */
  async save() {
    if (this.#isSaveQueued) return;
    this.#isSaveQueued = true;
    try {
      const written = await store.updateGame(this.id, (stored) => this.#createUpdate(stored));
      [this.#base, this.#isNew] = [written ?? this.#base, false];
      Game.#unsavedGames.delete(this.id);
    } catch {
      this.#isSaveQueued = false;
      if (!Game.#unsavedGames.has(this.id)) {
        showToast('This browser will not keep your puzzles. Copy a game to save it.');
      }
      Game.#unsavedGames.set(this.id, this);
    }
  }

  /**
   * Runs inside the write transaction.
   * @param {SavedGame | undefined} stored undefined if the game is new, evicted or cleared
   */
  #createUpdate(stored) {
    this.#isSaveQueued = false;
    if (stored && stored.revision !== this.#base.revision) {
      for (const [index, puzzle] of this.puzzles.entries()) {
        puzzle.mergeStored(this.#base.puzzles[index], stored.puzzles[index]);
      }
      this.#base = stored;
      queueMicrotask(() => this.activePuzzle.refresh());
    }
    const isEdited = this.#hasEdits();
    if (!stored && !isEdited && !this.#isNew) return undefined;
    if (isEdited) requestPersistence();
    return {
      game: this.#serialize(isEdited ? createId() : this.#base.revision),
      photo: this.#savedPhoto,
      corrections: isEdited ? computeCorrections(this.id, this.puzzles) : [],
    };
  }

  #hasEdits() {
    return this.puzzles.some((puzzle, index) =>
      hasEdits(this.#base.puzzles[index], puzzle.serialize()),
    );
  }

  /**
   * @param {string} revision
   * @returns {SavedGame}
   */
  #serialize(revision) {
    const { id, name } = this;
    const puzzles = this.puzzles.map((puzzle) => puzzle.serialize());
    const activeIndex = this.puzzles.indexOf(this.activePuzzle);
    return { id, name, time: Date.now(), revision, puzzles, activeIndex };
  }
}
