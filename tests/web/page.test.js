// The page in Chromium, against a real server.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'node:test';
import { setUpSuite } from './suite.js';
import {
  FIRST_GIVEN_CELL,
  NEWSPAPER_PATH,
  NINESIGHT,
  PENCIL_PATH,
  PUZZLE,
  ROOT,
  SOLUTION,
  createFile,
  createNewspaperPdf,
  readBoards,
  readSampleLabel,
  solveLine,
  startServer,
} from './support.js';

/** A puzzle that needs chains, and therefore has many elimination steps. */
const HARD_PUZZLE =
  '....3784..481.9...7....82.16..79...5.79.15......683...5319..678....71.....7.56..2';

const combineDigits = ({ givens, entries }) => givens.replace(/\./g, (_, cell) => entries[cell]);

describe('the page', () => {
  const { addScenario } = setUpSuite(startServer);

  for (const device of ['phone', 'landscape', 'desktop']) {
    addScenario('goes from upload through correction to download', device, async (user, page) => {
      await user.checkView(`${device}-start`);
      await user.chooseFile(NEWSPAPER_PATH, device === 'phone' ? 'Take a photo' : 'Choose a file');
      assert.equal(await user.getBoard(), PUZZLE, 'no answer is revealed');
      assert.equal(await user.getSuggestedMode(), 'Solve');
      await user.checkView(`${device}-read`);

      await user.tapAndWait('Solve');
      assert.equal(await user.getBoard(), SOLUTION);
      await user.checkView(`${device}-solved`);

      await user.selectCell(FIRST_GIVEN_CELL);
      const cropContrast = await page.locator('#crop').evaluate((canvas) => {
        const reds = canvas
          .getContext('2d')
          .getImageData(48, 48, 96, 96)
          .data.filter((_, i) => i % 4 === 0);
        return Math.max(...reds) - Math.min(...reds);
      });
      assert.ok(cropContrast > 60, 'the center of the crop has a digit');
      await user.checkView(`${device}-editor`);
      const duplicateDigit = PUZZLE.slice(0, 9).replaceAll('.', '').at(-1);
      await user.tapAndWait(duplicateDigit);
      await user.waitForText(`Row 1 has ${duplicateDigit} twice`);
      assert.ok((await user.findCellsWithClass('conflict')).includes(FIRST_GIVEN_CELL));
      await user.tapAndWait('Undo');
      assert.equal(await user.getBoard(), SOLUTION);

      await user.tapAndWait('Copy');
      await user.waitForText('Copied', '#toast');
      assert.equal(await user.readClipboard(), PUZZLE);
      const { name, path } = await user.downloadFile('Download');
      assert.equal(name, 'newspaper-solved.jpg');
      assert.deepEqual(readBoards(path), [SOLUTION]);
    });
  }

  for (const device of ['phone', 'desktop']) {
    addScenario(
      'checks a filled grid without revealing answers',
      device,
      async (user) => {
        const label = readSampleLabel('pencil.jpg');
        const solution = solveLine(label.givens);
        const wrongCell = [...label.entries].findIndex(
          (digit, cell) => digit !== '.' && digit !== solution[cell],
        );
        await user.chooseFile(PENCIL_PATH);
        assert.equal(await user.getBoard(), combineDigits(label));
        assert.equal(await user.getSuggestedMode(), 'Check');
        assert.deepEqual(
          [await user.findCellsWithClass('incorrect'), await user.findCellsWithClass('conflict')],
          [[], []],
        );

        await user.tapAndWait('Check');
        assert.deepEqual(await user.findCellsWithClass('incorrect'), [wrongCell]);
        assert.equal(await user.getBoard(), combineDigits(label));
        await user.checkView(`${device}-check-dark`);

        await user.selectCell(wrongCell);
        await user.tapAndWait('Clue');
        assert.ok((await user.findCellsWithClass('given')).includes(wrongCell));
        await user.tapAndWait('Entry');
        await user.tapAndWait(solution[wrongCell]);
        await user.waitForText('Right so far');
      },
      'dark',
    );
  }

  addScenario(
    'shows a hint in three levels, reveals a cell, and explains',
    'phone',
    async (user) => {
      const countRevealed = async () =>
        [...(await user.getBoard())].filter(
          (digit, cell) => digit !== PUZZLE[cell] && digit === SOLUTION[cell],
        ).length;
      await user.chooseFile(NEWSPAPER_PATH);
      await user.tapAndWait('Hint');
      assert.ok((await user.findCellsWithClass('region')).length > 0);
      await user.tapAndWait('Tell me more');
      assert.equal(await user.getBoard(), PUZZLE);
      await user.tapAndWait('Show the move');
      await user.checkView('phone-hint');
      await user.tapAndWait('Fill it in');
      assert.equal(await countRevealed(), 1);

      await user.selectCell((await user.getBoard()).lastIndexOf('.'));
      await user.tapAndWait('Reveal');
      assert.equal(await countRevealed(), 2);

      await user.tapAndWait('Explain');
      await user.waitForText('Step 1 of');
      await user.tapAndWait('Next');
      await user.tapAndWait('Next');
      await user.tapAndWait('Previous');
      await user.waitForText('Step 2 of');
      assert.equal(await countRevealed(), 4);
      await user.checkView('phone-explain');
    },
  );

  addScenario(
    'marks uncertain and repaired cells until they are confirmed',
    'phone',
    async (user, page) => {
      // Which images are uncertain depends on the model, so the response is modified instead.
      await page.route('**/solve?shapes=true', async (route) => {
        const response = await route.fetch({ postData: readFileSync(NEWSPAPER_PATH) });
        const uncertainFields = {
          sure: false,
          doubtful: [`r1c${FIRST_GIVEN_CELL + 1}`],
          repaired: ['r9c1'],
        };
        await route.fulfill({
          response,
          body: `${JSON.stringify({ ...(await response.json()), ...uncertainFields })}\n`,
        });
      });
      await user.chooseFile(NEWSPAPER_PATH);
      await user.waitForText('1 cell hard to read');
      assert.deepEqual(
        [await user.findCellsWithClass('uncertain'), await user.findCellsWithClass('repaired')],
        [[FIRST_GIVEN_CELL], [72]],
      );
      await user.checkView('phone-uncertain');
      await user.tapAndWait('Review');
      await page.route('**/api/**', (route) => {
        assert.ok(route.request().postDataBuffer().length < 1000, 'the photo is not sent again');
        return route.fallback();
      });
      await user.tapAndWait(PUZZLE[FIRST_GIVEN_CELL]);
      assert.deepEqual(await user.findCellsWithClass('uncertain'), []);
      assert.equal(await user.getBoard(), PUZZLE);
      await user.tapAndWait('Hint');
      await user.waitForText('Look at');
    },
  );

  addScenario('accepts a puzzle typed with the keyboard alone', 'desktop', async (user, page) => {
    await user.getButton('Type it in').focus();
    await page.keyboard.press('Enter');
    await user.waitForIdle();
    await page.keyboard.type(`${PUZZLE.slice(0, 2)}5`);
    await page.keyboard.press('Backspace');
    await page.keyboard.type('77');
    await page.keyboard.press('Control+z');
    await page.keyboard.press('Control+z');
    await page.keyboard.type(PUZZLE.slice(2).replaceAll('.', ' '));
    assert.equal(await user.getBoard(), PUZZLE, 'Undo also restores the cursor');
    await page.keyboard.press('Enter');
    await user.waitForText('It has one solution');
    await page.keyboard.press('PageUp');
    await page.keyboard.press('Home');
    await page.keyboard.press('r');
    assert.equal(await user.getBoard(), SOLUTION[0] + PUZZLE.slice(1));
    assert.equal(await user.getFocusedLabel(), `Row 1, column 1: ${SOLUTION[0]}, answer`);
    await page.keyboard.press('Control+z');
    assert.equal(await user.getBoard(), PUZZLE);
    await page.keyboard.press('Control+y');
    assert.equal((await user.getBoard())[0], SOLUTION[0]);

    await user.tapAndWait('4');
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('2');
    assert.deepEqual(
      await user.findCellsWithClass('entry'),
      [0, 1],
      'keys work after a click, and write no givens',
    );
    await page.keyboard.press('Delete');
    await page.keyboard.press('Home');
    await page.keyboard.press('Delete');
    await user.checkView('desktop-typed');
    await user.tapAndWait('Solve');
    assert.deepEqual(readBoards((await user.downloadFile('Download')).path), [SOLUTION]);
  });

  addScenario('opens a dropped or pasted file or text', 'desktop', async (user) => {
    for (const eventType of ['drop', 'paste']) {
      for (const content of [PUZZLE, readFileSync(NEWSPAPER_PATH)]) {
        await user.transferData(eventType, content);
        assert.equal(await user.getBoard(), PUZZLE);
        await user.tap('New');
      }
    }
  });

  addScenario(
    'reduces a large photo, and applies its EXIF orientation',
    'phone',
    async (user, page) => {
      const { path } = createFile(
        'large.jpg',
        `
exif = Image.Exif()
exif[274] = 6
Image.open("samples/newspaper.jpg").resize((3600, 3600)).rotate(90).save(path, quality=98, exif=exif)`,
      );
      const [request] = await Promise.all([
        page.waitForRequest('**/solve?shapes=true'),
        user.chooseFile(path),
      ]);
      assert.equal(await user.getBoard(), PUZZLE);
      assert.ok(
        Number(await request.headerValue('content-length')) < readFileSync(path).length / 3,
      );
    },
  );

  addScenario('lets one of several grids be tapped', 'tablet', async (user) => {
    const { path, output } = createFile(
      'four.png',
      `
scene = scenes.draw_scene("books", "grids-4")
scene.image.save(path)
print(json.dumps(scene.build_label("")["grids"]))`,
    );
    await user.chooseFile(path);
    await user.tapAndWait('Grid 3');
    assert.equal(await user.getBoard(), output[2].givens);
    await user.tapAndWait('Solve');
    await user.checkView('tablet-several');
    await user.tapAndWait('Grid 2');
    assert.equal(await user.getBoard(), output[1].givens);
  });

  addScenario(
    'lists a PDF, opens its pages and offers the solved book',
    'phone',
    async (user, page) => {
      const { path, output } = createFile(
        '<i>book.pdf',
        `
pages = [scenes.draw_scene("books", case) for case in ("grids-1", "text-only", "grids-2")]
pages[0].image.save(path, save_all=True, append_images=[p.image for p in pages[1:]], resolution=150)
print(json.dumps([grid["givens"] for page in pages for grid in page.build_label("")["grids"]]))`,
      );
      await user.chooseFile(path);
      await user.waitForText('3 grids on 3 pages', '#book');
      await user.waitForText('<i>book.pdf', '#book');
      await user.checkView('phone-book');
      const tile = page.getByRole('button', { name: 'Page 3, grid 2' });
      await user.tap(tile);
      assert.equal(await user.getBoard(), output[2]);
      await user.checkView('phone-book-page');
      const emptyCell = output[2].indexOf('.');
      await user.selectCell(emptyCell);
      await user.tapAndWait('Reveal');
      await user.tap('Back');
      await user.tap(tile);
      assert.equal(
        (await user.getBoard())[emptyCell],
        solveLine(output[2])[emptyCell],
        'the edit persists',
      );
      await user.tap('Back');
      assert.deepEqual(
        readBoards((await user.downloadFile('Solved book')).path),
        output.map(solveLine),
      );

      const headers = { 'Ninesight-Warning': 'the copy is not signed' };
      await page.route('**/api/v1/book?*', (route) => route.fulfill({ headers, path }));
      await Promise.all([
        user.waitForText('The copy is not signed', '#toast'),
        user.tap('Solved book'),
      ]);
    },
  );

  addScenario('asks for the password of a PDF', 'phone', async (user, page) => {
    const path = createNewspaperPdf('open.pdf');
    execFileSync('qpdf', ['--encrypt', 'päss 50%', 'owner', '256', '--', '--replace-input', path]);
    await user.chooseFile(path);
    await page.getByLabel('Enter its password').fill('guess');
    await user.tap('Open');
    await user.waitForText('not the password', '[role=alert]');
    await user.checkView('phone-locked');
    await page.getByLabel('Enter its password').fill('päss 50%');
    await user.tap('Open');
    await user.tap(page.getByRole('button', { name: 'Page 1, grid 1' }));
    assert.equal(await user.getBoard(), PUZZLE);
  });

  addScenario('shows an image that the browser cannot decode', 'desktop', async (user, page) => {
    await user.chooseFile(
      createFile('photo.ppm', 'Image.open("samples/newspaper.jpg").save(path)').path,
    );
    assert.equal(await user.getBoard(), PUZZLE);
    await user.tap(page.locator('#photo-canvas'));
    assert.match(await user.getFocusedLabel(), /Row [56], column 5/);
  });

  addScenario(
    'lists the puzzles of a text, in their own symbols',
    'desktop',
    async (user, page) => {
      const toLetters = (line) => line.replace(/\d/g, (digit) => 'ABCDEFGHI'[digit - 1]);
      await user.transferData('paste', [PUZZLE, PUZZLE.slice(1), toLetters(PUZZLE)].join('\n'));
      await user.waitForText(/2 grids, \d to look at/, '#book');
      await user.checkView('desktop-list');
      await page.getByRole('button', { name: 'Puzzle 3' }).click();
      await user.tapAndWait('Solve');
      assert.equal(await user.getBoard(), toLetters(SOLUTION));
    },
  );

  addScenario('shows an actionable message for each bad input', 'phone', async (user, page) => {
    await user.chooseFile(
      createFile('blank.png', 'Image.new("L", (600, 600), 200).save(path)').path,
    );
    await user.waitForText(/No grid found: .*four corners/, '[role=alert]');
    await user.checkView('phone-no-grid');

    await user.pasteText(PUZZLE);
    await user.selectCell(0);
    await user.tapAndWait('5');
    const heicFile = { name: 'photo.heic', mimeType: 'image/heic' };
    const heic = readFileSync(join(ROOT, 'tests/fuzz/seeds/loaders/tiny.heic'));
    for (const [provideInput, expected] of [
      [() => user.transferData('paste', 'a shopping list'), 'no puzzle in that text'],
      [() => user.transferData('paste', PUZZLE.slice(1)), 'Line 1: 80 cells'],
      [
        () => page.setInputFiles('#file-input', { ...heicFile, buffer: heic.subarray(0, 90) }),
        'is damaged',
      ],
      [
        () => page.setInputFiles('#file-input', { ...heicFile, buffer: Buffer.of() }),
        'file is empty',
      ],
    ]) {
      await provideInput();
      await user.waitForText(expected, '[role=alert]');
      assert.equal(await user.getBoard(), `5${PUZZLE.slice(1)}`, 'the open puzzle is unchanged');
    }
  });

  addScenario('retains edits while the server is unresponsive', 'phone', async (user, page) => {
    await page.clock.install();
    await page.reload();
    await user.pasteText(PUZZLE);
    await user.selectCell(0);
    await user.tapAndWait(SOLUTION[0]);
    await user.tapAndWait('Check');
    assert.deepEqual(await user.findCellsWithClass('correct'), [0]);

    await page.route('**/api/**', () => {});
    await user.selectCell(0);
    await user.tapAndWait('4');
    assert.deepEqual(
      [await user.findCellsWithClass('correct'), await user.findCellsWithClass('incorrect')],
      [[], [0]],
    );
    await user.tap('Clue');
    await user.waitForText(/Working|Your edits are kept/);
    assert.deepEqual(
      await user.findCellsWithClass('incorrect'),
      [],
      'the solution of the previous givens is not used',
    );
    await page.clock.fastForward(10_000);
    await user.waitForText('still running');
    assert.equal(await user.getBoard(), `4${PUZZLE.slice(1)}`);
    await user.checkView('phone-no-server');
    await page.unroute('**/api/**');
    await user.tapAndWait('Try again');
    await user.waitForText('no solution');
  });

  addScenario('loses no work to Reload, Back, New or a paste', 'phone', async (user, page) => {
    const assertEditsPresent = async () => {
      assert.equal(await user.getBoard(), `4${PUZZLE.slice(1)}`);
      assert.match(await user.getCellLabel(1), /notes 1 2$/);
    };
    await user.chooseFile(NEWSPAPER_PATH);
    await user.waitForIdle();
    await user.selectCell(0);
    await user.tapAndWait('4');
    await user.selectCell(1);
    for (const key of ['Notes', '2', '7', '1', '7']) await user.tapAndWait(key);
    await user.checkView('phone-notes');
    await user.waitForStore();
    await page.reload();
    await assertEditsPresent();
    assert.ok(await user.getButton('Photo').isVisible());

    await user.pasteText(HARD_PUZZLE);
    assert.equal(await user.getBoard(), HARD_PUZZLE);
    await page.goBack();
    await user.waitForText('1 entry');
    await assertEditsPresent();

    await user.tap('Copy');
    await user.tap('The game, with entries and notes');
    await user.waitForText('Copied', '#toast');
    await user.tap('New');
    await user.tap('Paste');
    await page
      .getByLabel('Paste a puzzle')
      .last()
      .fill(await user.readClipboard());
    await user.checkView('phone-paste');
    await user.tap('Open');
    await assertEditsPresent();

    await user.tap('New');
    await user.checkView('phone-recent');
    await user.tap(page.getByRole('button', { name: 'newspaper.jpg' }));
    await assertEditsPresent();
    for (let step = 0; step < 5; step++) await user.tapAndWait('Undo');
    assert.equal(await user.getBoard(), PUZZLE);
    await user.tap('Back');
    await user.tap('Clear');
    await user.tap('Delete them');
    await page.locator('#recent').waitFor({ state: 'hidden' });
    assert.equal(await user.waitForStore(), 0);
  });

  addScenario('applies eliminations, and so never repeats a hint', 'phone', async (user, page) => {
    await user.pasteText(HARD_PUZZLE);
    const [hintTexts, stepTypes] = [new Set(), new Set()];
    for (let eliminationCount = 0; eliminationCount < 4 || !stepTypes.has('chain');) {
      await user.getButton('Hint').press('Enter');
      await user.waitForIdle();
      const action = page.locator('#report-actions button').first();
      for (let level = 0; level < 2; level++) await action.press('Enter');
      const text = await page.locator('#report-detail').innerText();
      assert.ok(!hintTexts.has(text), text);
      hintTexts.add(text);
      if ((await action.innerText()) === 'Cross out') {
        eliminationCount++;
        assert.ok((await page.locator('.eliminated').count()) > 0);
        assert.ok((await page.locator('.pattern, .chain-off').count()) > 0);
        const stepType = (await page.locator('#chain-links').isVisible()) ? 'chain' : 'elimination';
        if (!stepTypes.has(stepType)) await user.checkView(`phone-${stepType}`);
        stepTypes.add(stepType);
      }
      await action.press('Enter');
      await user.waitForIdle();
    }
  });

  addScenario('counts a double tap once', 'phone', async (user) => {
    await user.pasteText(PUZZLE);
    await user.getButton('Solve').dblclick();
    assert.equal(await user.getBoard(), SOLUTION);
    await user.tapAndWait('Hint');
    await user.getButton('Tell me more').dblclick();
    await user.getButton('Show the move').waitFor();
    await user.getCell(80).dblclick();
    assert.equal(await user.getBoard(), PUZZLE);
    await user.tapAndWait('Notes');
    await user.getButton('8').dblclick();
    assert.match(await user.getFocusedLabel(), /notes 8/);
  });

  addScenario('shows a sideways photo upright', 'phone', async (user) => {
    const script = 'Image.open("samples/newspaper.jpg").rotate(90, expand=True).save(path)';
    await user.chooseFile(createFile('sideways.jpg', script).path);
    await user.tapAndWait('Solve');
    await user.checkView('phone-sideways');
    const { path } = await user.downloadFile('Download');
    const { corners } = JSON.parse(execFileSync(NINESIGHT, ['read', '--json', path]));
    assert.ok(corners[1][0] - corners[0][0] > 4 * Math.abs(corners[1][1] - corners[0][1]));
  });

  addScenario(
    'lists 5,000 grids with the faults first, and filters them',
    'phone',
    async (user, page) => {
      // Each has the givens of PUZZLE, and a different subset of 13 more.
      const emptyCells = [...PUZZLE].flatMap((symbol, cell) => (symbol === '.' ? [cell] : []));
      const lines = Array.from({ length: 4999 }, (_, number) =>
        PUZZLE.replace(/\./g, (dot, cell) =>
          Math.floor(number / 2 ** emptyCells.indexOf(cell)) % 2 ? SOLUTION[cell] : dot,
        ),
      );
      await user.transferData('paste', [...lines, `9${PUZZLE.slice(1)}`].join('\n'));
      await user.waitForText(/^5000 grids, /, '#book-summary');
      assert.match(await page.locator('#book-grids li').first().innerText(), /Puzzle 5000/);
      assert.ok((await page.locator('#book-grids li').count()) < 100);
      await page.getByLabel('Filter').fill('puzzle 4321');
      await user.tap(page.locator('#book-grids button'));
      assert.equal(await user.getBoard(), lines[4320]);
    },
  );

  addScenario(
    'accepts corrections to a book, and proofreads it again',
    'desktop',
    async (user, page) => {
      const path = createNewspaperPdf('one.pdf');
      await user.chooseFile(path);
      await user.waitForText('1 grid on 1 page', '#book');
      await user.tap(page.getByRole('button', { name: 'Page 1, grid 1' }));
      await user.waitForIdle();
      await user.selectCell(1);
      await user.tapAndWait('Reveal');
      await user.selectCell(FIRST_GIVEN_CELL);
      await user.tapAndWait('6');
      await user.tap('Back');
      assert.equal(
        await user.downloadCorrections(),
        `page 1, grid 1: r1c${FIRST_GIVEN_CELL + 1}=6:clue\n`,
      );
      await user.tap('Check again');
      await user.waitForText('1 grid on 1 page, 1 to look at', '#book');
      await user.checkView('desktop-corrected');
    },
  );

  addScenario('retries while the server is busy', 'desktop', async (user, page) => {
    const busyResponse = {
      status: 503,
      headers: { 'Retry-After': '1' },
      json: { error: 'busy', message: '' },
    };
    await page.route('**/api/**', (route) => route.fulfill(busyResponse), { times: 2 });
    await user.chooseFile(NEWSPAPER_PATH);
    assert.equal(await user.getBoard(), PUZZLE);
  });

  addScenario(
    'uses the token in its address, and copies outside a secure context',
    'phone',
    async (user, page) => {
      const lanServer = await startServer('--lan', '--host', '127.0.0.1');
      try {
        await page.goto(lanServer.url.split('#')[0]);
        await user.transferData('paste', PUZZLE);
        await user.waitForText('scan the code', '[role=alert]');
        await page.goto(lanServer.url);
        await user.pasteText(PUZZLE);
        await page.evaluate(() => {
          window.realClipboard = navigator.clipboard;
          Object.defineProperty(navigator, 'clipboard', { value: undefined });
        });
        await user.tapAndWait('Copy');
        assert.equal(await page.evaluate('realClipboard.readText()'), PUZZLE);
      } finally {
        lanServer.stop();
      }
    },
  );
});
