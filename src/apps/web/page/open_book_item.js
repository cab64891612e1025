// Opens an item of a book's list: a grid with its image and findings, or a page without a grid.
import { closeProgressDialog, runWithProgress, showDialog } from './dialogs.js';
import { getContext, getElement, resizeCanvas, setText } from './dom.js';
import { engine } from './engine.js';
import { Game } from './game.js';
import { fetchGeometries } from './geometry.js';
import { showToast } from './notifications.js';
import { loadPhoto } from './photo.js';
import { Puzzle } from './puzzle.js';
import { startGame } from './puzzle_screen.js';
import { getFilledDigit, isGridRecord } from './records.js';
import { capitalize, removeExtension } from './strings.js';

/** @import { Book } from './book.js' */
/** @import { BookItem } from './book_results.js' */
/** @import { Photo } from './photo.js' */
/** @import { GridRecord } from './records.js' */

/** The farthest that two readings of one grid put a corner apart, as a fraction of its diagonal. */
const MAX_CORNER_ERROR = 0.15;

/**
 * @param {Book} book
 * @param {number} page
 * @param {AbortSignal} signal
 * @returns {Promise<Photo | null>} null if the page has no image
 */
export async function renderPage({ reader }, page, signal) {
  const image = await reader.renderPage(page, signal);
  return image && loadPhoto(image);
}

/**
 * Whether two records have the same position on a page, in units of any scale.
 * @param {GridRecord} first
 * @param {GridRecord} second
 */
function hasSamePosition({ corners: first = [] }, { corners: second = [] }) {
  const [firstDiagonal, secondDiagonal] = [first, second].map(([[x, y], , [endX, endY]]) =>
    Math.hypot(endX - x, endY - y),
  );
  return first.every(([x, y], index) => {
    const [otherX, otherY] = second[index].map((n) => n / secondDiagonal);
    return Math.hypot(x / firstDiagonal - otherX, y / firstDiagonal - otherY) < MAX_CORNER_ERROR;
  });
}

/**
 * Returns `record` with the coordinates of the same grid among `pageRecords`, or undefined if it is
 * not among them. The digits only break ties, since a page may have two similar grids.
 * @param {GridRecord} record
 * @param {GridRecord[]} pageRecords
 */
function locateGrid(record, pageRecords) {
  /** @param {GridRecord} other */
  const countDifferences = (other) =>
    [...record.givens].filter(
      (_, cell) => getFilledDigit(record, cell) !== getFilledDigit(other, cell),
    ).length;
  const [match] = pageRecords
    .filter(
      (other) => other.givens.length === record.givens.length && hasSamePosition(record, other),
    )
    .sort((a, b) => countDifferences(a) - countDifferences(b));
  return match && { ...record, cells: match.cells, corners: match.corners };
}

/**
 * Creates the game for a grid. Its page is recognized again, only to locate the cells in the image.
 * @param {Book} book
 * @param {GridRecord} record
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function createGame(book, record, id, signal) {
  const photo = record.corners && (await renderPage(book, record.page, signal));
  const pageRecords = photo ? await engine.runCommand('solve', { input: photo, signal }) : [];
  const parts = book.findParts(record);
  const locatedParts = parts.flatMap(
    (part) => locateGrid(part, pageRecords.filter(isGridRecord)) ?? [],
  );
  const isLocated = locatedParts.length === parts.length;
  const puzzles = (isLocated ? locatedParts : parts).map((part) =>
    Object.assign(new Puzzle(part), { priorFixes: book.getFixes(part) ?? '' }),
  );
  await fetchGeometries(puzzles.map(({ spec }) => spec));
  const name = `${removeExtension(book.name)}, ${book.results.listLabels(record)[0]}`;
  return new Game(id, name, puzzles, puzzles[0], (isLocated && photo) || undefined);
}

/**
 * Opens the stored game for `record`, or else a new one, with the book's latest findings.
 * @param {Book} book
 * @param {GridRecord} record
 * @param {AbortSignal} signal
 */
async function openGrid(book, record, signal) {
  const id = book.id + book.results.formatPosition(record);
  const game = (await Game.load(id)) ?? (await createGame(book, record, id, signal));
  for (const puzzle of game.puzzles) puzzle.bookContext = book.createContext(puzzle.reading);
  game.activePuzzle =
    game.puzzles.find(({ bookContext }) => bookContext?.findings[0]?.cells?.length) ??
    game.activePuzzle;
  await startGame(game, signal);
  if (record.warning) showToast(capitalize(record.warning));
}

/**
 * Shows the page of a finding that has no grid, in a dialog.
 * @param {Book} book
 * @param {BookItem} item
 * @param {AbortSignal} signal
 */
async function openPage(
  book,
  { record, annotations: [{ title, score = '', message = score }] },
  signal,
) {
  const photo = await renderPage(book, record.page, signal);
  const canvas = getElement('page-image', HTMLCanvasElement);
  canvas.hidden = !photo;
  if (photo) {
    resizeCanvas(canvas, photo.canvas.width, photo.canvas.height);
    getContext(canvas).drawImage(photo.canvas, 0, 0);
  }
  setText('page-title', `${book.results.listLabels(record).join(' · ')}: ${title}`);
  setText('page-message', message);
  signal.throwIfAborted();
  closeProgressDialog();
  showDialog('page-dialog');
}

/**
 * It never rejects: an error is shown in the banner.
 * @param {Book} book
 * @param {BookItem} item
 */
export function openBookItem(book, item) {
  const { record } = item;
  return runWithProgress('Opening…', (signal) =>
    isGridRecord(record) ? openGrid(book, record, signal) : openPage(book, item, signal),
  );
}
