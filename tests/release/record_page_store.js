// Plays games in a released page, then records its database and what the page shows of them:
//
//     NINESIGHT=RELEASE/build/ninesight node tests/release/record_page_store.js
//
// The release's static app must be in RELEASE/build/app. The selectors are those of the current
// page, so record a release before the page changes again.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { launchChromium } from '../../samples/autofill/browser.js';
import { NINESIGHT, serveDirectory, startServer } from '../web/support.js';
import { visitPage } from '../web/user.js';
import * as store from './page_store.js';

const VERSION = execFileSync(NINESIGHT, ['--version'], { encoding: 'utf8' }).match(/[\d.]+/)[0];

async function openInput(user, name) {
  await user.chooseFile(join(store.INPUT_DIRECTORY, name));
  await user.waitForIdle();
}

/** Selects the cell at `index`, and presses each of `buttons`. */
async function editCell(user, index, ...buttons) {
  await user.selectCell(index);
  for (const button of buttons) await user.tapAndWait(button);
}

async function setCageSum(user, index, sum) {
  await user.selectCell(index);
  await user.tap('Cage');
  await user.page.fill('#sum', String(sum));
  await user.tapAndWait('That is right');
}

const STATIC_SESSIONS = [
  async function playPhoto(user) {
    await openInput(user, 'picture.png');
    await editCell(user, 0, '1');
    await editCell(user, 2, '5'); // a wrong entry
    await editCell(user, 4, 'Reveal');
    await editCell(user, 6, 'Notes', '3', '9', '4', 'Entry');
    await editCell(user, 7, '9');
    await user.tapAndWait('Undo'); // leaves one step for Redo
    await user.tapAndWait('Check');
  },
  async function playKiller(user) {
    await openInput(user, 'killer.json');
    await editCell(user, 0, '2');
    await editCell(user, 1, 'Notes', '8', '9', 'Entry');
    await setCageSum(user, 0, 9);
  },
  async function playSamurai(user) {
    await openInput(user, 'samurai.json');
    await editCell(user, 0, '5');
    await editCell(user, 60, '1'); // shared with the centre grid
    await user.tapAndWait('Centre grid');
    await editCell(user, 40, 'Notes', '1', '9', 'Entry');
    await editCell(user, 8, '3'); // shared with the top right grid
  },
  async function playSmallGrid(user) {
    await openInput(user, 'six.json');
    await editCell(user, 0, '6');
  },
  async function typePartOfPuzzle(user) {
    await user.tapAndWait('Type it in');
    await user.page.keyboard.type('53  7');
  },
  function openWithoutEditing(user) {
    return openInput(user, 'jigsaw.json');
  },
];

async function editBookGrid(user, label, edit) {
  await user.tap(user.page.getByRole('button', { name: label }));
  await user.waitForIdle();
  await edit();
  await user.tap('Back');
}

const SERVER_SESSIONS = [
  async function correctClassicBook(user) {
    await store.openBook(user, 'book.pdf');
    await editBookGrid(user, 'Page 1, grid 1', async () => {
      await editCell(user, 1, '9'); // replaces a given
      await editCell(user, 0, '5'); // an entry, which is not a correction
    });
    await editBookGrid(user, 'Page 2, grid 2', async () => {
      await editCell(user, 1, 'Erase');
      await editCell(user, 0, 'Clue', '4');
    });
  },
  async function correctKillerInBook(user) {
    await store.openBook(user, 'variants.pdf');
    await editBookGrid(user, 'Page 1, grid 1', () => setCageSum(user, 0, 9));
  },
];

async function recordEngine(browser, engine, url, sessions, bookNames) {
  const expected = { games: {}, corrections: {} };
  await visitPage(browser, url, 'desktop', async (user, page) => {
    for (const runSession of sessions) {
      await runSession(user);
      await user.tap('Back');
    }
    await store.dumpDatabase(page, store.getDumpPath(VERSION, engine));
    await page.reload();
    for (const name of bookNames) {
      expected.corrections[name] = await store.observeCorrections(user, name);
    }
    for (const name of await store.listGameNames(page)) {
      expected.games[name] = await store.observeGame(user, name);
    }
  });
  return expected;
}

const expectedPath = store.getExpectedPath(VERSION);
const [browser, server, host] = await Promise.all([
  launchChromium(),
  startServer(),
  serveDirectory(join(dirname(NINESIGHT), 'app')),
]);
try {
  const expected = {
    static: await recordEngine(browser, 'static', host.url, STATIC_SESSIONS, []),
    server: await recordEngine(browser, 'server', server.url, SERVER_SESSIONS, store.BOOK_NAMES),
  };
  writeFileSync(expectedPath, `${JSON.stringify(expected, null, 1)}\n`);
} finally {
  server.stop();
  host.stop();
  await browser.close();
}
