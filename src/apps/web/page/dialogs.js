// Modal dialogs: forms, and the progress dialog of a cancellable task.
import { getButtons, getContext, getElement, setText } from './dom.js';
import { clearError, showError } from './notifications.js';

let taskController = new AbortController();

/** Closes every dialog, and aborts the task of the progress dialog. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  taskController.abort();
}

/** Hides the progress dialog without aborting its task, which can then show another dialog. */
export const closeProgressDialog = () => getElement('progress-dialog', HTMLDialogElement).close();

export const isDialogOpen = () => document.querySelector('dialog[open]') !== null;

/**
 * Shows the dialog with this `id`.
 * @param {string} id
 * @returns {Promise<string>} the value of the button that submitted it; empty if it was dismissed
 */
export function showDialog(id) {
  const dialog = getElement(id, HTMLDialogElement);
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/**
 * Shows the dialog with this `id`. Unlike with `showDialog`, `onChoose` runs within the user's
 * gesture, which Safari requires for a write to the clipboard.
 * @param {string} id
 * @param {(value: string) => void} onChoose receives the button's value, after the dialog has
 *   closed
 */
export function showChoiceDialog(id, onChoose) {
  const dialog = getElement(id, HTMLDialogElement);
  for (const button of getButtons(id).filter(({ value }) => value)) {
    button.onclick = () => {
      dialog.close();
      onChoose(button.value);
    };
  }
  dialog.showModal();
}

/**
 * Runs `task` behind the progress dialog, whose Cancel button aborts it. An error is shown in the
 * banner, and leaves the current screen unchanged.
 * @param {string} title
 * @param {(signal: AbortSignal) => Promise<unknown>} task
 */
export async function runWithProgress(title, task) {
  closeDialogs();
  clearError();
  const controller = (taskController = new AbortController());
  const dialog = getElement('progress-dialog', HTMLDialogElement);
  getElement('cancel-task').onclick = dialog.oncancel = closeDialogs;
  setText('progress-title', title);
  setProgressImage();
  dialog.showModal();
  try {
    await task(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) showError(error);
  }
  if (taskController === controller) dialog.close();
}

/** @param {HTMLCanvasElement} [image] omit it to clear the progress dialog's preview */
export function setProgressImage(image) {
  const preview = getElement('progress-preview', HTMLCanvasElement);
  preview.height = image ? (preview.width * image.height) / image.width : preview.width;
  if (image) getContext(preview).drawImage(image, 0, 0, preview.width, preview.height);
}
