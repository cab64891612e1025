// The error banner and the toast, which all screens share.
import { getElement, setText } from './dom.js';
import { getErrorMessage, isAbortError } from './errors.js';

const TOAST_DURATION_MS = 4000;

let toastTimerId = 0;
let errorTime = Infinity;

/**
 * Shows `error` in the banner until it is cleared. A cancellation is not shown.
 * @param {unknown} error
 */
export function showError(error) {
  if (isAbortError(error)) return;
  setText('error-text', getErrorMessage(error));
  getElement('dismiss-error').hidden = false;
  errorTime = performance.now();
}

export function clearError() {
  setText('error-text', '');
  getElement('dismiss-error').hidden = true;
  errorTime = Infinity;
}

/** @param {number} maxAgeMs */
export function clearErrorIfOlder(maxAgeMs) {
  if (performance.now() - errorTime > maxAgeMs) clearError();
}

/** @param {string} text */
export function showToast(text) {
  setText('toast', text);
  clearTimeout(toastTimerId);
  toastTimerId = setTimeout(() => setText('toast', ''), TOAST_DURATION_MS);
}
