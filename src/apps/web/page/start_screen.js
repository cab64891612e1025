// The start screen's list of recent games.
import { showDialog } from './dialogs.js';
import { createElement, getElement, setText } from './dom.js';
import { showError } from './notifications.js';
import { Puzzle } from './puzzle.js';
import { navigateTo } from './router.js';
import {
  MAX_UNEDITED_GAMES,
  clearGames,
  countCorrections,
  listGames,
  observeStore,
} from './store.js';
import { formatCount } from './strings.js';
import { createTile } from './tiles.js';

/** @import { Screen } from './router.js' */
/** @import { SavedGame } from './stored_format.js' */

const DATE_FORMAT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** @param {SavedGame} game */
function createGameTile({ id, name, time, puzzles, activeIndex }) {
  const puzzle = Puzzle.deserialize(puzzles[activeIndex]);
  return createTile(
    { ...puzzle.createRecord(), entries: puzzle.formatBoard('entry') },
    puzzle.spec,
    () => navigateTo('puzzle', id),
    createElement('span', {}, name),
    createElement('span', { class: 'small' }, DATE_FORMAT.format(time)),
  );
}

async function renderRecentGames() {
  const games = await listGames().catch(() => []);
  const correctionCount = await countCorrections().catch(() => 0);
  getElement('recent').hidden = !games.length && !correctionCount;
  getElement('recent-games').replaceChildren(...games.map(createGameTile));
  const correctionsText = `the corrections to ${formatCount(correctionCount, 'book grid')}`;
  setText(
    'recent-note',
    `This device keeps all that you edit, and the last ${MAX_UNEDITED_GAMES} others.` +
      (correctionCount ? ` It also has ${correctionsText}.` : ''),
  );
  getElement('clear-corrections-field').hidden = !correctionCount;
  setText('clear-corrections-label', `Also delete ${correctionsText}`);
}

async function confirmAndClearGames() {
  const checkbox = getElement('clear-corrections', HTMLInputElement);
  checkbox.checked = false;
  if (!(await showDialog('clear-dialog'))) return;
  await clearGames(checkbox.checked);
  await renderRecentGames();
  getElement('start').focus();
}

/** @type {Screen} */
export const startScreen = {
  async prepare(_id, signal) {
    getElement('clear').onclick = () => confirmAndClearGames().catch(showError);
    observeStore(renderRecentGames, signal);
    await renderRecentGames();
    return true;
  },
};
