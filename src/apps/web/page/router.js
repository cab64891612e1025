// Switches between screens. Each visit is an entry in the session history, so the browser's Back
// button and a reload both work.
import { closeDialogs } from './dialogs.js';
import { getElement } from './dom.js';
import { clearError, showError } from './notifications.js';

/**
 * @typedef {'start' | 'camera' | 'book' | 'puzzle'} ScreenName also the id of its element
 *
 * @typedef {object} Screen
 * @property {(id: string, signal: AbortSignal) => Promise<boolean> | boolean} prepare fills in the
 *   hidden screen for the game or book `id`, and returns false if that no longer exists. `signal`
 *   aborts when the user leaves the screen.
 * @property {() => void} [onShown]
 */

/** @type {Record<ScreenName, Screen>} */
let screens;
let visitController = new AbortController();

/**
 * Shows the screen of the current history entry, or the start screen if that one is unavailable.
 */
async function showCurrentScreen() {
  /** @type {{screen: ScreenName, id: string}} */
  const { screen, id } = history.state ?? { screen: 'start', id: '' };
  visitController.abort();
  const { signal } = (visitController = new AbortController());
  closeDialogs();
  clearError();
  let isAvailable = false;
  let prepareError;
  try {
    isAvailable = await screens[screen].prepare(id, signal);
  } catch (error) {
    if (screen === 'start') throw error;
    prepareError = error;
  }
  if (signal.aborted) return;
  if (!isAvailable) {
    history.replaceState(null, '');
    await showCurrentScreen();
    if (prepareError) showError(prepareError);
    return;
  }
  for (const name of Object.keys(screens)) getElement(name).hidden = name !== screen;
  document.body.dataset.screen = screen;
  getElement('back').hidden = !history.state;
  getElement(screen).focus({ preventScroll: true });
  scrollTo(0, 0);
  screens[screen].onShown?.();
}

/**
 * Adds a history entry, and resolves when its screen is shown.
 * @param {ScreenName} screen
 * @param {string} [id] of the game or the book
 */
export function navigateTo(screen, id = '') {
  history.pushState({ screen, id }, '');
  return showCurrentScreen();
}

/** @param {Record<ScreenName, Screen>} screensByName */
export function startRouter(screensByName) {
  screens = screensByName;
  history.scrollRestoration = 'manual';
  addEventListener('popstate', showCurrentScreen);
  getElement('back').onclick = () => history.back();
  getElement('new').onclick = () => navigateTo('start');
  showCurrentScreen();
}
