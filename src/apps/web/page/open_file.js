// Reads a file with the engine, and navigates to the puzzle or book screen. The current screen is
// unchanged until that succeeds.
import { Book } from './book.js';
import { showBook } from './book_screen.js';
import { runWithProgress, setProgressImage, showDialog } from './dialogs.js';
import { getElement, setText } from './dom.js';
import { engine } from './engine.js';
import { UserError, createInputError } from './errors.js';
import { isPagedFile, isPdfFile } from './file_types.js';
import { Game, createId } from './game.js';
import { fetchGeometries } from './geometry.js';
import { showError, showToast } from './notifications.js';
import { openBookItem, renderPage } from './open_book_item.js';
import { loadPhoto } from './photo.js';
import { Puzzle } from './puzzle.js';
import { startGame } from './puzzle_screen.js';
import { isGridRecord } from './records.js';
import { capitalize, removeExtension } from './strings.js';
import { isTruncated } from './truncation.js';

/** @import { Photo } from './photo.js' */
/** @import { AnyRecord, GridRecord } from './records.js' */

/**
 * @typedef {object} OpenRequest
 * @property {string} id of the new game
 * @property {string} name of the new game
 * @property {AbortSignal} signal
 * @property {boolean} [isTruncated] whether the image's file is cut off, which the engine cannot
 *   tell from the decoded pixels
 */

const NATURAL_ORDER = new Intl.Collator('en', { numeric: true });
const TRUNCATION_WARNING = 'the file is cut off, so part of the picture may be missing';
const TRUNCATION_ADVICE = 'part of the file is lost: get a whole copy';

/** @param {AnyRecord | undefined} record the first record of an input that has no grid */
function createNoGridError(record) {
  if (record && 'message' in record && record.message) return createInputError(record.message);
  const advice = record && 'advice' in record && record.advice;
  return advice
    ? new UserError('no-grid', `No grid found: ${advice}.`)
    : new UserError('no-puzzle');
}

/**
 * @param {OpenRequest} request
 * @param {GridRecord[]} records
 * @param {Photo} [photo]
 */
async function openRecords({ id, name, signal }, records, photo) {
  const puzzles = records.map((record) => new Puzzle(record));
  await fetchGeometries(puzzles.map(({ spec }) => spec));
  const mainPuzzle = puzzles.find(({ reading }) => !reading.minor) ?? puzzles[0];
  await startGame(new Game(id, name, puzzles, mainPuzzle, photo), signal);
  const { warning } = mainPuzzle.reading;
  const hasOtherGrids = puzzles.length > mainPuzzle.parts.length;
  if (warning) showToast(capitalize(warning));
  else if (hasOtherGrids) showToast(`${puzzles.length} grids found: tap one`);
}

/**
 * Recognizes the grids of `photo`, and starts a game with them. Rejects if there is none.
 * @param {OpenRequest} request
 * @param {Photo} photo
 */
export async function openPhoto(request, photo) {
  setProgressImage(photo.canvas);
  const options = { shapes: true };
  const records = await engine.runCommand('solve', {
    input: photo,
    options,
    signal: request.signal,
  });
  const gridRecords = records.filter(isGridRecord);
  if (!gridRecords.length) {
    throw request.isTruncated ? new UserError('truncated') : createNoGridError(records[0]);
  }
  for (const record of request.isTruncated ? gridRecords : []) {
    record.warning = TRUNCATION_WARNING;
    if (!record.sure || !record.solution) record.advice = TRUNCATION_ADVICE;
  }
  await openRecords(request, gridRecords, photo);
}

/**
 * Opens a file that the browser cannot decode: a book, a text, or an image such as a HEIC. The book
 * screen appears as soon as the file proves to be a list, and the check continues behind it.
 * @param {OpenRequest} request
 * @param {Book} book
 */
async function openUndecodedFile(request, book) {
  const closeBook = () => book.close();
  request.signal.addEventListener('abort', closeBook);
  const listDetected = new Promise(
    (resolve) => (book.onChange = () => book.isList && resolve(true)),
  );
  const checkFinished = book.runCheck();
  try {
    await Promise.race([listDetected, checkFinished]);
    request.signal.throwIfAborted();
  } catch (error) {
    book.close();
    throw error;
  }
  request.signal.removeEventListener('abort', closeBook);
  if (book.isList) {
    await showBook(book, (item) => openBookItem(book, item));
    return checkFinished.catch(showError);
  }
  const { records } = book.results;
  const record = records.find(isGridRecord);
  if (!record) throw createNoGridError(records[0]);
  const photo = record.corners && (await renderPage(book, record.page, request.signal));
  await (photo ? openPhoto(request, photo) : openRecords(request, book.findParts(record)));
}

/**
 * @param {File[]} files
 * @param {UserError} [previousError] of the last password that was tried
 */
async function promptForPassword(files, previousError) {
  const field = getElement('password', HTMLInputElement);
  setText('password-error', previousError?.message ?? '');
  const isSubmitted = await showDialog('password-dialog');
  const password = field.value;
  field.value = '';
  if (isSubmitted) await openFiles(files, password);
}

/**
 * Opens an image, a book or a text. Several files are one book if the engine supports that, and
 * otherwise only the first is opened. It never rejects: an error is shown in the banner.
 * @param {File[]} chosenFiles
 * @param {string} [password]
 */
export function openFiles(chosenFiles, password) {
  const files = engine.openBook
    ? chosenFiles.toSorted((a, b) =>
        NATURAL_ORDER.compare(removeExtension(a.name), removeExtension(b.name)),
      )
    : chosenFiles.slice(0, 1);
  const [file] = files;
  return runWithProgress('Reading…', async (signal) => {
    const hasSeveralFiles = files.length > 1;
    if (!hasSeveralFiles && !file.size) throw new UserError('empty');
    const request = { id: createId(), name: file.name, signal };
    const isPaged = hasSeveralFiles || (await isPagedFile(file));
    if (engine.openBook && isPaged && !hasSeveralFiles && !(await isPdfFile(file)))
      throw new UserError('unsupported-book');
    const photo = isPaged ? null : await loadPhoto(file);
    try {
      if (photo) await openPhoto({ ...request, isTruncated: await isTruncated(file) }, photo);
      else await openUndecodedFile(request, new Book(files, isPaged, password));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const isUnrecognized = error.code === 'unsupported-type' && error.hasDefaultMessage;
      if (error.code === 'password') promptForPassword(files, password ? error : undefined);
      else throw isUnrecognized && file.type === 'text/plain' ? new UserError('no-puzzle') : error;
    }
  });
}

/** @param {string} text */
export function openText(text) {
  return openFiles([new File([text], 'Pasted puzzle', { type: 'text/plain' })]);
}
