// Dumps and restores the page's IndexedDB database, and observes its games through the UI.
// record_page_store.js and tests/web/release.test.js share these functions.
import { copyFileSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';
import { ROOT, readBoards, TEMP_DIRECTORY } from '../web/support.js';

export const RELEASE_ROOT = join(ROOT, 'tests/release');
export const INPUT_DIRECTORY = join(RELEASE_ROOT, 'inputs');
/** A path on the page's origin that runs no script, and therefore does not open the database. */
export const SCRIPTLESS_PATH = 'logo.svg';
export const BOOK_NAMES = ['book.pdf', 'variants.pdf'];

const BOOK_MODIFICATION_TIME = new Date('2026-01-01T00:00:00Z');
const SAMURAI_GRIDS = ['Top left', 'Top right', 'Centre', 'Bottom left', 'Bottom right'];
/** For each of SAMURAI_GRIDS, the indices of the boxes that it shares with another grid. */
const SHARED_BOXES = [[8], [6], [0, 2, 6, 8], [2], [0]];

/** `engine` is `static` or `server`. Each has its own origin, and so its own database. */
export const getDumpPath = (version, engine) =>
  join(RELEASE_ROOT, version, `${engine}-store.v8.br`);
export const getExpectedPath = (version) => join(RELEASE_ROOT, version, 'page.json');

/**
 * Writes the database's schema and records to `path`. V8's serialization is the structured clone
 * that IndexedDB stores: unlike JSON, it preserves `undefined` and shared references.
 */
export async function dumpDatabase(page, path) {
  const dump = await page.evaluate(async () => {
    const getResult = (request) =>
      new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const database = await getResult(indexedDB.open('ninesight'));
    const stores = [];
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(getResult));
      // Playwright transfers typed arrays, but not an ArrayBuffer.
      for (const value of values) if (value?.bytes) value.bytes = new Uint8Array(value.bytes);
      stores.push({ name, keyPath: store.keyPath, keys, values });
    }
    database.close();
    return { version: database.version, stores };
  });
  writeFileSync(path, brotliCompressSync(serialize(dump)));
}

/** Creates the database from the dump at `path`. Rejects if the database already exists. */
export function restoreDatabase(page, path) {
  return page.evaluate(
    async ({ version, stores }) => {
      if ((await indexedDB.databases()).length) throw new Error('the database already exists');
      const request = indexedDB.open('ninesight', version);
      request.onupgradeneeded = () => {
        for (const { name, keyPath, keys, values } of stores) {
          const store = request.result.createObjectStore(name, { keyPath });
          for (const [index, value] of values.entries()) {
            if (value?.bytes) value.bytes = value.bytes.slice().buffer;
            store.add(value, keyPath ? undefined : keys[index]);
          }
        }
      };
      await new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result.close());
        request.onerror = () => reject(request.error);
      });
    },
    deserialize(brotliDecompressSync(readFileSync(path))),
  );
}

/** Opens a copy of an input with a fixed modification time, which is part of a book's identity. */
export async function openBook(user, name) {
  const path = join(TEMP_DIRECTORY, name);
  copyFileSync(join(INPUT_DIRECTORY, name), path);
  utimesSync(path, BOOK_MODIFICATION_TIME, BOOK_MODIFICATION_TIME);
  await user.chooseFile(path);
  await user.getButton('Solved book').waitFor();
}

/** Returns the lines of the corrections file that the page offers for the book `name`. */
export async function observeCorrections(user, name) {
  await openBook(user, name);
  const { path } = await user.downloadFile('Download corrections');
  await user.tap('Back');
  return readFileSync(path, 'utf8').trim().split('\n').sort();
}

/** Returns the names of the games on the start screen. */
export async function listGameNames(page) {
  const names = page.locator('#recent-games li > button > span:first-of-type');
  await names.first().waitFor();
  return (await names.allInnerTexts()).sort();
}

/** Returns a token for each cell: `5` is a given, `+5` an entry, `(12)` notes, `15:` a cage sum. */
async function observeBoard(user) {
  await user.waitForIdle();
  return user.page.getByRole('gridcell', { includeHidden: true }).evaluateAll((cells) => {
    // A cell is 100 units wide in the SVG layer that has the sums.
    const getCellIndex = (label) => {
      const [column, row] = ['x', 'y'].map((axis) => Math.floor(label.getAttribute(axis) / 100));
      return row * Math.sqrt(cells.length) + column;
    };
    const labels = [...document.querySelectorAll('#foreground-shapes text')];
    const sums = new Map(labels.map((label) => [getCellIndex(label), label.textContent]));
    return cells
      .map((cell, index) => {
        const symbol = cell.firstChild?.nodeValue ?? '';
        const notes = [...cell.querySelectorAll('.candidate')].map((note) => note.textContent);
        const content = symbol
          ? `${cell.matches('.given') ? '' : '+'}${symbol}`
          : notes.length
            ? `(${notes.join('').replaceAll(' ', '')})`
            : '.';
        return sums.has(index) ? `${sums.get(index)}:${content}` : content;
      })
      .join(' ');
  });
}

/** Runs `command` (Undo or Redo) until it is disabled, and returns the board after each step. */
async function traverseHistory(user, command) {
  const boards = [];
  while (await user.getButton(command).isEnabled()) {
    await user.page.keyboard.press(command === 'Undo' ? 'Control+z' : 'Control+y');
    boards.push(await observeBoard(user));
  }
  return boards;
}

function omitSharedCells(board, gridIndex) {
  const getBoxIndex = (cell) => 3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3);
  const isUnshared = (_, cell) => !SHARED_BOXES[gridIndex].includes(getBoxIndex(cell));
  return board.split(' ').filter(isUnshared).join(' ');
}

async function observeSamuraiGrids(user, observeGrid) {
  const observations = [];
  for (const name of SAMURAI_GRIDS) {
    await user.tapAndWait(`${name} grid`);
    observations.push(await observeGrid(user));
  }
  return observations;
}

/**
 * Opens the game `name` from the start screen, returns all that is visible of it, and goes back.
 * The game's history is left fully undone.
 */
export async function observeGame(user, name) {
  const { page } = user;
  await user.tap(page.locator('#recent-games').getByText(name, { exact: true }));
  const game = { board: await observeBoard(user) };
  game.mode = await page.locator('#modes [aria-pressed=true]').allInnerTexts();
  if (await page.locator('#samurai-parts').isVisible()) {
    // Undo's order across grids is not locked, nor is its effect on shared cells, which release
    // 1.1.0 restored incorrectly.
    game.grids = await observeSamuraiGrids(user, observeBoard);
    await observeSamuraiGrids(user, () => traverseHistory(user, 'Undo'));
    game.initialGrids = (await observeSamuraiGrids(user, observeBoard)).map(omitSharedCells);
  } else {
    game.redoBoards = await traverseHistory(user, 'Redo');
    game.undoBoards = await traverseHistory(user, 'Undo');
  }
  const hasPhoto = await page.locator('#photo').isVisible();
  const photoPath = hasPhoto && (await user.downloadFile('Download')).path;
  // The recording has only 9 x 9 boards, because `read` skipped the other sizes in release 1.1.0.
  game.photoBoards = hasPhoto ? readBoards(photoPath).filter(({ length }) => length === 81) : null;
  await user.tap('Back');
  return game;
}
