// The page loses no user input: to other tabs, eviction, migration, undo or a failed request.
import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { setUpSuite } from './suite.js';
import {
  BOOK_REQUEST,
  NEWSPAPER_PATH,
  PUZZLE,
  SOLUTION,
  createNewspaperPdf,
  formatJsonLines,
  getRecords,
  loadVariantPuzzles,
  startServer,
} from './support.js';

const MAX_UNEDITED_GAMES = 30;
const BOOK_PATH = createNewspaperPdf('book.pdf');
const [SAMURAI] = loadVariantPuzzles(['samurai']).samurai;
const [RECORD] = getRecords('solve', '-', PUZZLE);
// An empty cell that only the top left grid has, and one that it shares with the centre grid.
const UNSHARED_CELL = SAMURAI[0].givens.indexOf('.');
const CENTRE_CELL = SAMURAI[2].givens.slice(0, 3).indexOf('.');
const SHARED_CELL = 60 + CENTRE_CELL;

function clearRows(line, rows) {
  return line.replace(/./g, (symbol, cell) => (rows.includes(Math.floor(cell / 9)) ? '.' : symbol));
}

async function typeDigit(user, cell, digit) {
  await user.selectCell(cell);
  await user.page.keyboard.type(digit);
  await user.waitForStore();
}

async function openTile(user, name) {
  await user.tap(user.page.getByRole('button', { name }).first());
  await user.waitForIdle();
}

/** Replaces the book's records with `gridCount` copies of `record`, one on each page. */
function mockBook(page, gridCount, record = RECORD) {
  const records = Array.from({ length: gridCount }, (_, index) => ({ ...record, page: index + 1 }));
  const headers = { 'Ninesight-Pages': String(gridCount) };
  return page.route(BOOK_REQUEST, (route) =>
    route.fulfill({ headers, body: formatJsonLines(records) }),
  );
}

/** Adds more unedited games than the store retains. */
function addBlankGames(page) {
  return page.evaluate(async (gameCount) => {
    const [{ Game }, { Puzzle }, { createEmptyRecord }] = await Promise.all(
      ['./game.js', './puzzle.js', './records.js'].map((name) => import(name)),
    );
    for (let index = 0; index < gameCount; index++) {
      const puzzle = new Puzzle(createEmptyRecord(), true);
      await new Game(`blank ${index}`, 'Blank', [puzzle], puzzle).addToStore();
    }
  }, MAX_UNEDITED_GAMES + 2);
}

/** Simulates suspended tabs, which receive no messages. */
async function dropMessages(page) {
  await page.context().addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await page.reload();
}

describe('user input', () => {
  const suite = setUpSuite(startServer);
  const { addScenario } = suite;

  addScenario('appears in every tab that shows the game', 'desktop', async (firstTab) => {
    await firstTab.pasteText(PUZZLE);
    const secondTab = await firstTab.openTab();
    await openTile(secondTab, 'Pasted puzzle');
    await typeDigit(secondTab, 0, '4');
    await firstTab.waitForText('1 entry');
    await firstTab.tapAndWait('Undo');
    await secondTab.getCell(0).filter({ hasNotText: '4' }).waitFor();
    assert.equal(await secondTab.getBoard(), PUZZLE);
  });

  addScenario('survives selection and edits in a stale tab', 'desktop', async (staleTab, page) => {
    await dropMessages(page);
    await staleTab.pasteText(PUZZLE);
    const otherTab = await staleTab.openTab();
    await openTile(otherTab, 'Pasted puzzle');
    await typeDigit(otherTab, 0, '4');
    await staleTab.selectCell(1);
    await staleTab.waitForText('1 entry');

    const lastEmptyCell = PUZZLE.lastIndexOf('.');
    await typeDigit(otherTab, lastEmptyCell, '2');
    await typeDigit(otherTab, 1, '7');
    await page.keyboard.type('8');
    await staleTab.waitForStore();
    await page.reload();
    const expected = [...PUZZLE].with(0, '4').with(lastEmptyCell, '2');
    assert.equal(await staleTab.getBoard(), expected.with(1, '8').join(''));
    await staleTab.tapAndWait('Undo');
    assert.equal(await staleTab.getBoard(), expected.with(1, '7').join(''));
  });

  addScenario(
    'is never evicted, and requests persistent storage',
    'desktop',
    async (user, page) => {
      await page.evaluate(() => {
        window.persistCount = 0;
        navigator.storage.persist = async () => ++window.persistCount;
      });
      await user.chooseFile(NEWSPAPER_PATH);
      await user.waitForIdle();
      assert.equal(await page.evaluate('persistCount'), 0);
      await typeDigit(user, 0, '4');
      assert.equal(await page.evaluate('persistCount'), 1);
      await user.tapAndWait('Undo'); // the digit now exists only in the redo stack
      await addBlankGames(page);
      assert.equal(await user.waitForStore(), MAX_UNEDITED_GAMES + 1);
      await page.reload();
      await user.tapAndWait('Redo');
      assert.equal(await user.getBoard(), `4${PUZZLE.slice(1)}`);
    },
  );

  addScenario(
    'restores a game that was evicted while open, with its photo',
    'desktop',
    async (user, page) => {
      await user.chooseFile(NEWSPAPER_PATH);
      await user.waitForIdle();
      await addBlankGames(page);
      assert.equal(await user.waitForStore(), MAX_UNEDITED_GAMES);
      await typeDigit(user, 0, '4');
      await page.reload();
      assert.equal(await user.getBoard(), `4${PUZZLE.slice(1)}`);
      assert.ok(await page.locator('#photo-canvas').isVisible());
    },
  );

  addScenario(
    'retains the corrections to 34 grids over a reload',
    'desktop',
    async (user, page) => {
      const pageNumbers = Array.from({ length: 34 }, (_, index) => index + 1);
      await mockBook(page, pageNumbers.length);
      await user.chooseFile(BOOK_PATH);
      await openTile(user, 'Page 1, grid 1');
      await typeDigit(user, 0, SOLUTION[0]);
      // Copies that correction to the other pages, which is much faster than typing each one.
      await page.evaluate(async (pageNumbers) => {
        const [{ Game }, { Puzzle }] = await Promise.all([
          import('./game.js'),
          import('./puzzle.js'),
        ]);
        const { id, name, activePuzzle } = await Game.load(history.state.id);
        for (const number of pageNumbers) {
          const puzzle = new Puzzle({ ...activePuzzle.reading, page: number });
          const game = new Game(id.replace('Page 1', `Page ${number}`), name, [puzzle], puzzle);
          puzzle.applyEdit({ cells: activePuzzle.cells });
          await game.addToStore();
        }
      }, pageNumbers.slice(1));
      await user.tap('New');
      await page.reload();
      await user.chooseFile(BOOK_PATH);
      assert.equal(
        await user.downloadCorrections(),
        pageNumbers.map((number) => `page ${number}, grid 1: r1c1=${SOLUTION[0]}:clue\n`).join(''),
      );
    },
  );

  addScenario(
    'makes a missed given a correction, which Clear deletes only on request',
    'phone',
    async (user, page) => {
      const [firstFix, secondFix] = [0, 1].map((cell) => `r1c${cell + 1}=${SOLUTION[cell]}:clue`);
      for (const [cell, fixes] of [firstFix, `${firstFix} ${secondFix}`].entries()) {
        await user.chooseFile(BOOK_PATH);
        await openTile(user, 'Page 1, grid 1');
        await typeDigit(user, cell, SOLUTION[cell]);
        await user.tap('Back');
        assert.equal(await user.downloadCorrections(), `page 1, grid 1: ${fixes}\n`);
        await user.tap('New');
        await user.tap('Clear');
        await user.checkView('phone-clear');
        await user.tap('Delete them');
        await page.locator('#recent-games li').waitFor({ state: 'detached' });
      }
      await user.tap('Clear');
      await page.getByLabel('Also delete the corrections to 1 book grid').check();
      await user.tap('Delete them');
      await page.locator('#recent').waitFor({ state: 'hidden' });
    },
  );

  addScenario('treats entries in a book as play on a blank grid', 'desktop', async (user, page) => {
    await mockBook(page, 1);
    await user.chooseFile(BOOK_PATH);
    await openTile(user, 'Page 1, grid 1');
    await user.selectCell(0);
    await user.tapAndWait('Entry');
    await page.keyboard.type('4');
    await typeDigit(user, 1, '7');
    assert.deepEqual(await user.findCellsWithClass('entry'), [0, 1]);
    await user.tap('Back');
    await user.waitForText('1 grid', '#book-summary:visible');
    assert.ok(await page.locator('#corrections').isHidden());
  });

  addScenario(
    'makes a missed entry a correction, even without a store',
    'desktop',
    async (user, page) => {
      await page.addInitScript(() => {
        indexedDB.open = () => {
          throw new DOMException('storage is disabled', 'SecurityError');
        };
      });
      await page.reload();
      await mockBook(page, 1, { ...RECORD, entries: SOLUTION[0].padEnd(81, '.') });
      await user.chooseFile(BOOK_PATH);
      await openTile(user, 'Page 1, grid 1');
      await user.selectCell(1);
      await user.tapAndWait('7');
      await user.tap('Back');
      assert.equal(await user.downloadCorrections(), 'page 1, grid 1: r1c2=7:entry\n');
    },
  );

  addScenario(
    'retains the findings if Check again fails or is stopped',
    'desktop',
    async (user, page) => {
      await user.chooseFile(BOOK_PATH);
      await openTile(user, 'Page 1, grid 1');
      await typeDigit(user, 0, PUZZLE.match(/\d/)[0]);
      await user.tap('Back');
      const expectedTiles = await page.locator('#book-grids').textContent();
      async function assertUnchanged() {
        await user.waitForText(/^1 grid on 1 page(?!, 1)/, '#book-summary');
        await user.getButton('Check again').waitFor();
        assert.equal(await page.locator('#book-grids').textContent(), expectedTiles);
      }

      await page.route(BOOK_REQUEST, (route) => route.abort(), { times: 1 });
      await user.tap('Check again');
      await user.waitForText('No answer', '[role=alert]');
      await assertUnchanged();

      await page.route(BOOK_REQUEST, () => {});
      await user.tap('Check again');
      await user.tap('Stop');
      await assertUnchanged();

      await page.unroute(BOOK_REQUEST);
      await user.tap('Check again');
      await user.waitForText('1 grid on 1 page, 1 to look at', '#book-summary');
      assert.ok(await user.getButton('Check again').isHidden());
    },
  );

  addScenario('undoes and redoes only its own step in a samurai', 'desktop', async (user) => {
    async function getDigits() {
      const board = await user.getBoard();
      return board[UNSHARED_CELL] + board[SHARED_CELL];
    }
    await user.pasteText(formatJsonLines(SAMURAI));
    await typeDigit(user, UNSHARED_CELL, '1');
    for (const [digit, action, expected] of [
      ['2', 'Undo', '.2'],
      ['3', 'Redo', '13'],
    ]) {
      await user.tapAndWait('Centre grid');
      await typeDigit(user, CENTRE_CELL, digit);
      await user.tapAndWait('Top left grid');
      await user.tapAndWait(action);
      assert.equal(await getDigits(), expected);
    }
    await user.tapAndWait('Centre grid');
    await user.tapAndWait('Undo');
    await user.tapAndWait('Top left grid');
    assert.equal(await getDigits(), '12');
  });

  addScenario(
    'migrates a version 1 samurai history and book correction',
    'desktop',
    async (user, page) => {
      // These objects have the field names of the stored format.
      const createSnapshot = ({ givens }, changes = {}, cursor = null) => ({
        cells: [...givens].map((symbol, cell) => ({
          digit: Number(symbol) || 0,
          kind: symbol === '.' ? 'entry' : 'given',
          notes: [],
          ...changes[cell],
        })),
        typing: false,
        cursor,
      });
      const createPuzzle = (reading, changes, cursor) => ({
        reading,
        standing: reading,
        now: createSnapshot(reading, changes),
        past: changes ? [createSnapshot(reading, {}, cursor)] : [],
        future: [],
        mode: 'read',
        position: 0,
      });
      const edits = {
        0: [{ [UNSHARED_CELL]: { digit: 1 }, [SHARED_CELL]: { digit: 2 } }, UNSHARED_CELL],
        2: [{ [CENTRE_CELL]: { digit: 2 } }, CENTRE_CELL],
      };
      const games = Object.entries({
        samurai: getRecords('solve', '-', formatJsonLines(SAMURAI)).map((reading, part) =>
          createPuzzle(reading, ...(edits[part] ?? [])),
        ),
        '["old.pdf",1,1]Page 1, grid 1': [
          createPuzzle(RECORD, { 0: { digit: 4, kind: 'given' } }, 0),
        ],
      }).map(([id, puzzles]) => ({ id, name: id, time: 1, puzzles, current: 0 }));
      await page.goto(new URL('healthz', suite.host.url).href);
      await page.evaluate(async (games) => {
        indexedDB.deleteDatabase('ninesight');
        const request = indexedDB.open('ninesight', 1);
        request.onupgradeneeded = () => {
          const store = request.result.createObjectStore('games', { keyPath: 'id' });
          request.result.createObjectStore('photos');
          for (const game of games) store.put(game);
        };
        await new Promise((resolve) => (request.onsuccess = resolve));
        request.result.close();
      }, games);

      await page.goto(suite.host.url);
      await user.waitForText('corrections to 1 book grid', '#recent-note');
      await addBlankGames(page);
      assert.equal(await user.waitForStore(), MAX_UNEDITED_GAMES + games.length);
      await openTile(user, /^samurai/);
      await user.tapAndWait('Undo');
      const board = await user.getBoard();
      assert.equal(board[UNSHARED_CELL] + board[SHARED_CELL], '.2');
    },
  );

  addScenario('takes typed rows that end with Enter', 'desktop', async (user, page) => {
    const fullRows = PUZZLE.match(/.{9}/g);
    const shortRows = fullRows.map((row) => row.replace(/\.+$/, ''));
    assert.notDeepEqual(shortRows, fullRows);
    for (const [text, expected] of [
      [fullRows.join('\n'), PUZZLE],
      [shortRows.join('\n').replaceAll('.', ' '), PUZZLE],
      [['', fullRows[1], '', ...fullRows.slice(3)].join('\n'), clearRows(PUZZLE, [0, 2])],
      [`${SOLUTION}12`, SOLUTION],
    ]) {
      await user.tapAndWait('Type it in');
      await page.keyboard.type(text);
      assert.ok(await user.getButton('Done').isVisible());
      await page.keyboard.press('Enter');
      assert.equal(await user.getBoard(), expected);
      assert.ok(await user.getButton('Done').isHidden());
      await user.tap('New');
    }
  });
});
