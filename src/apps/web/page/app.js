// The page's entry point: sets up the screens, and every way to open a puzzle.
import { bookScreen } from './book_screen.js';
import { cameraScreen } from './camera_screen.js';
import { showDialog } from './dialogs.js';
import { getElement } from './dom.js';
import { suppressDoubleTaps } from './double_tap.js';
import { engine } from './engine.js';
import { Game, createId } from './game.js';
import { clearError } from './notifications.js';
import { openFiles, openText } from './open_file.js';
import { Puzzle } from './puzzle.js';
import { puzzleScreen, startGame } from './puzzle_screen.js';
import { createEmptyRecord } from './records.js';
import { navigateTo, startRouter } from './router.js';
import { startScreen } from './start_screen.js';

/**
 * Opens the files or text of a paste or drop event. Text that targets a form field is left to it.
 * @param {Event} event
 * @param {DataTransfer | null} transfer
 */
function openDataTransfer(event, transfer) {
  const [files, text] = [[...(transfer?.files ?? [])], transfer?.getData('text/plain')];
  const isInField = event.target instanceof Element && event.target.matches('input, textarea');
  if (files.length) openFiles(files);
  else if (text && !isInField) openText(text);
  else return;
  event.preventDefault();
}

/**
 * @param {string} inputId a hidden file input
 * @param {string[]} buttonIds the buttons that activate it
 */
function setUpFileInput(inputId, ...buttonIds) {
  const input = getElement(inputId, HTMLInputElement);
  for (const id of buttonIds) getElement(id).onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.length) openFiles([...input.files]);
    input.value = ''; // so that choosing the same file fires `change` again
  };
}

function setUpDragAndDrop() {
  document.addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('drag-over');
  });
  document.addEventListener('dragleave', ({ relatedTarget }) => {
    if (!relatedTarget) document.body.classList.remove('drag-over');
  });
  document.addEventListener('drop', (event) => {
    document.body.classList.remove('drag-over');
    openDataTransfer(event, event.dataTransfer);
  });
}

/**
 * Phones offer Paste only in a text field. The field keeps its text, so that it can be corrected.
 */
async function promptForText() {
  const field = getElement('paste-text', HTMLTextAreaElement);
  const dialogResult = showDialog('paste-dialog');
  field.select();
  if (await dialogResult) openText(field.value);
}

function startTypedPuzzle() {
  const puzzle = new Puzzle(createEmptyRecord(), true);
  startGame(new Game(createId(), 'Typed puzzle', [puzzle], puzzle));
}

document.body.dataset.engine = engine.renderFile ? 'server' : 'device';
getElement('file-input', HTMLInputElement).multiple = Boolean(engine.openBook);
getElement('use-camera').hidden = !engine.trackFrame;
getElement('take-photo').classList.toggle('primary', !engine.trackFrame);
suppressDoubleTaps();
setUpFileInput('photo-input', 'take-photo', 'fallback-photo');
setUpFileInput('file-input', 'choose-file');
setUpDragAndDrop();
getElement('use-camera').onclick = () => navigateTo('camera');
getElement('type-puzzle').onclick = startTypedPuzzle;
getElement('paste-puzzle').onclick = promptForText;
getElement('dismiss-error').onclick = clearError;
for (const button of document.querySelectorAll('.close-dialog')) {
  button.addEventListener('click', () => button.closest('dialog')?.close());
}
document.addEventListener('paste', (event) => openDataTransfer(event, event.clipboardData));
startRouter({ start: startScreen, camera: cameraScreen, book: bookScreen, puzzle: puzzleScreen });
