// The book screens, as an editor uses them.
import assert from 'node:assert/strict';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'node:test';
import { setUpSuite } from './suite.js';
import {
  BOOK_REQUEST,
  FIRST_GIVEN_CELL,
  NINESIGHT,
  PUZZLE,
  SOLUTION,
  TEMP_DIRECTORY,
  createFile,
  formatJsonLines,
  getRecords,
  startServer,
} from './support.js';

const MISPRINT = [...PUZZLE].with(FIRST_GIVEN_CELL, PUZZLE[8]).join('');
/** It breaks no rule, and so looks correct without its puzzle. */
const WRONG_ANSWER = SOLUTION.replace(/[12]/g, (digit) => 3 - digit);

/** Writes a ZIP with one image for each of `pages`, which has its boards side by side. */
function createArchive(name, pages) {
  return createFile(
    name,
    `import io, subprocess, zipfile
with zipfile.ZipFile(path, "w") as archive:
    for number, boards in enumerate(${JSON.stringify(pages)}, 1):
        page = Image.new("L", (60 + 460 * len(boards), 700), 255)
        for index, board in enumerate(boards):
            subprocess.run([${JSON.stringify(NINESIGHT)}, "validate", board, "-o", path + ".png", "--clean"], capture_output=True)
            grid = Image.open(path + ".png").convert("L").resize((420, 420), Image.LANCZOS)
            page.paste(grid, (50 + 460 * index, 100))
        content = io.BytesIO()
        page.save(content, "png")
        archive.writestr(f"scan-{number}.png", content.getvalue())`,
  ).path;
}

describe('a book', () => {
  const { addScenario } = setUpSuite(startServer);

  addScenario(
    'shows a repair, and marks a correction that hides it',
    'small',
    async (user, page) => {
      const path = createArchive('misprint.zip', [[PUZZLE], [SOLUTION]]);
      // The misprint is put into the response, since a drawing of it has the marks of its conflict.
      const [record] = getRecords('read', path);
      const name = `r1c${FIRST_GIVEN_CELL + 1}`;
      assert.equal(record.givens, PUZZLE);
      await page.route(
        BOOK_REQUEST,
        async (route) => {
          const corrections = encodeURIComponent(
            `page 1, grid 1: ${name}=${MISPRINT[FIRST_GIVEN_CELL]}:clue`,
          );
          const url = `${route.request().url()}&corrections=${corrections}`;
          await route.fulfill({
            response: await route.fetch({ url, postData: readFileSync(path) }),
          });
        },
        { times: 1 },
      );
      await user.chooseFile(path);
      await user.tap(user.getBookTile(/scan-1\.png.*To repair it/));
      await user.waitForText(/To repair it.*only if it was misread/s);
      await user.waitForText(/scan-1\.png · Page 1, grid 1.*Clues break a rule/, '#book-heading');
      assert.match(
        await user.getCellLabel(FIRST_GIVEN_CELL),
        new RegExp(`should be ${PUZZLE[FIRST_GIVEN_CELL]}`),
      );
      await user.checkView('book-finding');
      await user.tap('Whole page');
      await user.checkView('book-whole-page');

      await user.selectCell(FIRST_GIVEN_CELL);
      await user.tapAndWait(PUZZLE[FIRST_GIVEN_CELL]);
      await user.waitForText(/Does the page show \d in r1c\d.*hides a misprint/s);
      await user.checkView('book-correction');
      await user.tap('Back');
      await user.tap('Check again');
      await user.getBookTile(/Corrected as misread.*One solution/).waitFor();
      await page.getByLabel('Show', { exact: true }).selectOption('Corrected');
      assert.equal(await page.locator('#book-grids li').count(), 1);
      await user.checkView('book-corrected');
    },
  );

  addScenario(
    'never contradicts a finding, also after a reload',
    'desktop',
    async (user, page) => {
      await user.transferData('paste', [PUZZLE, WRONG_ANSWER].join('\n'));
      await user.tap(user.getBookTile(/^Puzzle 2.*Wrong answer/));
      for (const mode of ['Check', 'Solve', 'Hint', 'Explain']) {
        await user.tapAndWait(mode);
        assert.equal(await page.locator('#report-title').innerText(), 'Wrong answer');
      }
      await user.waitForStore();
      await page.reload();
      await user.waitForText('Wrong answer');
      assert.deepEqual(
        await user.findCellsWithClass('finding'),
        [...SOLUTION].flatMap((digit, cell) => (digit < 3 ? [cell] : [])),
      );
      await user.checkView('book-wrong-answer');

      await user.transferData(
        'paste',
        [PUZZLE, SOLUTION.replace(/[12]/g, '.').replace(/3/g, '.')].join('\n'),
      );
      await user.tap(user.getBookTile(/Many solutions.*Two of them differ/));
      await user.waitForText('Two of them differ');
      assert.ok((await user.findCellsWithClass('finding')).length >= 4);
    },
    'dark',
  );

  addScenario('shows the right one of two equal grids', 'phone', async (user, page) => {
    await user.chooseFile(createArchive('repeat.zip', [[PUZZLE, PUZZLE]]));
    await user.getBookTile('Repeat').first().waitFor();
    await user.checkView('book-repeat');
    await user.tap(page.locator('#book-grids button').last());
    await user.waitForText('Page 1, grid 2', '#book-heading');
    await user.waitForText('grid 1', '#report-detail');
    const left = await page.evaluate(async () => {
      const { activePuzzle } = await (await import('./game.js')).Game.load(history.state.id);
      return activePuzzle.reading.corners[0][0];
    });
    assert.ok(left > 490, `the grid starts at x = ${left}`);
  });

  addScenario(
    'lists a finding without a grid, and what was not checked',
    'phone',
    async (user, page) => {
      const path = createArchive('cut.zip', [[PUZZLE]]);
      const [record] = getRecords('solve', path);
      const finding = {
        finding: 'cut-off',
        grids: [{ page: 1, grid: null }],
        severity: 'fault',
        title: 'Cut off',
        message: 'A grid runs off the page.',
      };
      for (const [records, summary] of [
        [[], '1 grid on 1 page, no findings'],
        [
          [{ unchecked: 'Answers: none was found.' }],
          '1 grid on 1 page. Not everything was checked',
        ],
        [[finding], '1 grid on 1 page, 1 to look at'],
      ]) {
        const response = {
          headers: { 'Ninesight-Pages': '1' },
          body: formatJsonLines([record, ...records]),
        };
        await page.route(BOOK_REQUEST, (route) => route.fulfill(response), { times: 1 });
        await page.setInputFiles('#file-input', path);
        await user.waitForText(summary, '#book-summary');
      }
      await user.checkView('book-cut-off');
      await user.tap(user.getBookTile(/scan-1\.png.*Cut off/));
      await user.waitForText('runs off the page', '#page-dialog[open]');
      await user.checkView('book-page');
    },
    'dark',
  );

  addScenario('is refused with the limit if it is too large', 'desktop', async (user) => {
    const path = join(TEMP_DIRECTORY, 'large.pdf');
    writeFileSync(path, '%PDF-1.7\n');
    truncateSync(path, 65 * 2 ** 20);
    await user.chooseFile(path);
    await user.waitForText(/limit of 64 MB.*ninesight batch/, '#error-text');
  });
});
