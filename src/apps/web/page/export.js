// Passes data from the page to the user: as a download, or on the clipboard.
import { createElement } from './dom.js';
import { UserError } from './errors.js';
import { showError, showToast } from './notifications.js';
import { removeExtension } from './strings.js';

const OBJECT_URL_LIFETIME_MS = 60_000;

/**
 * Downloads `blob` under a name such as "newspaper-solved.jpg".
 * @param {Blob} blob
 * @param {string} sourceName the name of the input file
 * @param {string} suffix unless it has an extension, the type of `blob` determines that
 */
export function downloadBlob(blob, sourceName, suffix) {
  const extension = suffix.includes('.')
    ? ''
    : `.${blob.type.split('/')[1].replace('jpeg', 'jpg')}`;
  const fileName = `${removeExtension(sourceName)}-${suffix}${extension}`;
  const href = URL.createObjectURL(blob);
  createElement('a', { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
}

/**
 * Rejects with a UserError that contains `text` if the browser denies access to the clipboard.
 * @param {string} text
 */
async function writeClipboard(text) {
  const error = new UserError('clipboard', `This browser will not copy. Here is the text: ${text}`);
  if (navigator.clipboard) {
    return navigator.clipboard.writeText(text).catch(() => Promise.reject(error));
  }
  // A page from the LAN over HTTP is not a secure context, and has only execCommand.
  const focusedElement = document.activeElement;
  const field = createElement('textarea', { readonly: '', id: 'clipboard' }, text);
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand('copy');
  field.remove();
  if (focusedElement instanceof HTMLElement) focusedElement.focus({ preventScroll: true });
  if (!isCopied) throw error;
}

/**
 * Copies `text`, and shows `message` or the error. Safari requires a call within a user's gesture.
 * @param {string} text
 * @param {string} message
 */
export function copyToClipboard(text, message) {
  writeClipboard(text).then(() => showToast(message), showError);
}
