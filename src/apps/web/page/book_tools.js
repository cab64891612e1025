// The controls above a book's list: downloads, the choice of check, and the ignored pages.
import { runWithProgress, showDialog } from './dialogs.js';
import { getElement, setText } from './dom.js';
import { downloadBlob } from './export.js';
import { showToast } from './notifications.js';
import { normalizePageRange } from './page_range.js';
import { capitalize } from './strings.js';

/** @import { Book } from './book.js' */
/** @import { OutputName } from './engine_interface.js' */

/**
 * @param {Book} book
 * @param {OutputName} name
 */
function downloadOutput(book, name) {
  const adjective = book.isMarking ? 'marked' : 'solved';
  const isBook = name === 'book.pdf';
  return runWithProgress(isBook ? `Writing the ${adjective} book…` : 'Writing…', async (signal) => {
    for (const { blob, sourceName = book.name, warning } of await book.createOutput(name, signal)) {
      downloadBlob(blob, sourceName, isBook ? `${adjective}.pdf` : name);
      if (warning) showToast(capitalize(warning));
    }
  });
}

/**
 * Resolves to the list that the user enters, or to undefined if the dialog is dismissed.
 * @param {Book} book
 */
async function promptForIgnoredPages({ ignoredPages, pageCount }) {
  const field = getElement('ignored-pages', HTMLInputElement);
  const getPages = () => normalizePageRange(field.value, pageCount);
  const advice = `Write pages from 1 to ${pageCount} like this: 1-4, 7, 90-`;
  field.value = ignoredPages;
  field.setCustomValidity('');
  field.oninput = () => field.setCustomValidity(getPages() === undefined ? advice : '');
  return (await showDialog('ignore-dialog')) ? getPages() : undefined;
}

/**
 * @param {Book} book
 * @param {() => void} checkAgain starts a pass with the current settings of `book`
 */
export function setUpBookTools(book, checkAgain) {
  getElement('download-book').onclick = () => downloadOutput(book, 'book.pdf');
  getElement('download-report').onclick = () => downloadOutput(book, 'report.html');
  getElement('download-corrections').onclick = () => downloadOutput(book, 'corrections.txt');
  getElement('download-more').onclick = async () => {
    const name = await showDialog('outputs-dialog');
    if (name) downloadOutput(book, /** @type {OutputName} */ (name));
  };
  for (const id of ['proofread', 'mark-sheets']) {
    getElement(id).onclick = () => {
      book.isMarking = id === 'mark-sheets';
      renderBookTools(book);
      if (book.needsCheck) checkAgain();
    };
  }
  getElement('ignore-pages').onclick = async () => {
    const pages = await promptForIgnoredPages(book);
    if (pages === undefined) return;
    await book.setIgnoredPages(pages);
    if (book.needsCheck) checkAgain();
  };
}

/** @param {Book} book */
export function renderBookTools({
  reader,
  isChecking,
  isMarking,
  isPaged,
  hasSeveralFiles,
  ignoredPages,
}) {
  getElement('book-downloads').hidden = isChecking || !isPaged;
  setText('download-book-label', isMarking ? 'Marked sheets' : 'Solved book');
  getElement('download-report').hidden = !reader.outputNames.includes('report.html');
  getElement('download-more').hidden = !reader.outputNames.includes('results.csv');
  getElement('download-marks').hidden = !isMarking;
  getElement('book-tools').hidden = !isPaged;
  getElement('book-modes').hidden = !reader.canMark;
  getElement('proofread').ariaPressed = String(!isMarking);
  getElement('mark-sheets').ariaPressed = String(isMarking);
  getElement('ignore-pages').hidden = hasSeveralFiles;
  setText(
    'ignore-pages',
    ignoredPages ? `Ignored: ${ignoredPages.replaceAll(',', ', ')}` : 'Ignore pages',
  );
}
