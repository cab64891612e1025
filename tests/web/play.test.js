// Details of play in the puzzle screen: keys, modes, small screens and damaged images.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe } from 'node:test';
import { setUpSuite } from './suite.js';
import {
  FIRST_GIVEN_CELL,
  NEWSPAPER_PATH,
  PENCIL_PATH,
  PUZZLE,
  SOLUTION,
  createFile,
  formatJsonLines,
  loadVariantPuzzles,
  startServer,
  waitUntil,
} from './support.js';

const [[[KILLER]], [[LARGE]], [SAMURAI]] = Object.values(
  loadVariantPuzzles(['killer', '16x16', 'samurai']),
);
const NUMBER_SYMBOLS = Array.from({ length: 16 }, (_, index) => String(index + 1));

const toLetters = (line) => line.replace(/\d/g, (digit) => 'WORDPLAYS'[digit - 1]);
const isPressed = async (user, name) =>
  (await user.getButton(name).getAttribute('aria-pressed')) === 'true';

describe('play', () => {
  const { addScenario } = setUpSuite(startServer);

  addScenario('draws no mark across a corrected digit', 'phone', async (user, page) => {
    await user.chooseFile(PENCIL_PATH);
    await user.tapAndWait('Solve');
    await user.checkView('play-correction');
    const pixelCounts = await page.evaluate(async () => {
      const { Game } = await import('./game.js');
      const { renderPrintImage } = await import('./overlay.js');
      const { activePuzzle } = await Game.load(history.state.id);
      activePuzzle.mode = 'solve';
      const [cell] = activePuzzle.findMistakes().certain;
      // The image has 100 pixels for each cell, and 50 of padding. This is the corner digit's box.
      const [x, y] = [115 + 100 * (cell % 9), 109 + 100 * Math.floor(cell / 9)];
      const { data } = renderPrintImage(activePuzzle).getContext('2d').getImageData(x, y, 28, 36);
      const countPixels = (sign) =>
        data.filter((red, index) => index % 4 === 0 && sign * (red - data[index + 2]) > 60).length;
      return { red: countPixels(1), blue: countPixels(-1) };
    });
    assert.equal(pixelCounts.red, 0);
    assert.ok(pixelCounts.blue > 100);
  });

  addScenario('stays in notes mode', 'small', async (user, page) => {
    await user.pasteText(formatJsonLines([KILLER]));
    await user.selectCell(40);
    await user.tapAndWait('Notes');
    await user.tap('Cage');
    await user.checkView('small-cage');
    await user.tapAndWait('That is right');
    assert.ok(await isPressed(user, 'Notes'));
    await user.checkView('small-killer');
    await user.waitForStore();
    await page.reload();
    await user.waitForIdle();
    assert.ok(await isPressed(user, 'Notes'));

    await user.pasteText(formatJsonLines(SAMURAI));
    await user.waitForText('Samurai');
    await user.selectCell(0);
    await user.tapAndWait('Notes');
    await user.tapAndWait('Centre grid');
    await user.selectCell(40);
    assert.ok(await isPressed(user, 'Notes'));
    await user.checkView('small-samurai');
  });

  addScenario(
    'shows only the hint that was requested',
    'small',
    async (user, page) => {
      async function assertNoHint() {
        await user.waitForText('Check your work');
        assert.deepEqual(await user.findCellsWithClass('region'), []);
        assert.ok(!(await isPressed(user, 'Hint')));
      }
      await user.getButton('Paste').waitFor();
      await user.checkView('small-start');
      await user.chooseFile(NEWSPAPER_PATH);
      await user.tapAndWait('Hint');
      await user.tapAndWait('Tell me more');
      await user.selectCell(0);
      await user.checkView('small-hint');
      await user.tapAndWait('Show the move');
      await user.tapAndWait('Fill it in');
      await assertNoHint();
      for (const [mode, button] of [
        ['Hint', 'Hide'],
        ['Hint', 'Hint'],
        ['Explain', 'Hide'],
      ]) {
        await user.tapAndWait(mode);
        await user.tapAndWait(button);
        await assertNoHint();
      }

      await user.tapAndWait('Hint');
      await user.tapAndWait('Tell me more');
      await user.tapAndWait('Show the move');
      const [cell] = await user.findCellsWithClass('target');
      await user.selectCell(cell);
      await page.keyboard.type(SOLUTION[cell]);
      await assertNoHint();
      await user.tapAndWait('Explain');
      await user.checkView('small-explain');
      await user.tap('Copy');
      await user.checkView('small-copy');
    },
    'dark',
  );

  addScenario('locks a given, and keeps a retyped one a given', 'desktop', async (user, page) => {
    await user.pasteText(PUZZLE);
    await user.selectCell(FIRST_GIVEN_CELL);
    for (const key of ['Backspace', 'Delete', '0', '.']) await page.keyboard.press(key);
    await user.tapAndWait('Erase');
    await user.waitForText('That is a clue', '#toast');
    assert.equal(await user.getBoard(), PUZZLE);

    // With a solved board, the other givens still determine the cell.
    await user.pasteText(SOLUTION);
    await user.waitForText('81 clues');
    await user.selectCell(0);
    await user.tapAndWait('Clue');
    await page.keyboard.press('Backspace');
    assert.equal(await user.getBoard(), `.${SOLUTION.slice(1)}`);
    for (const key of ['ArrowRight', 'ArrowLeft', SOLUTION[0]]) await page.keyboard.press(key);
    assert.equal(await user.getCellLabel(0), `Row 1, column 1: ${SOLUTION[0]}, clue`);
  });

  addScenario('returns the keyboard focus to the last cell', 'desktop', async (user, page) => {
    await user.pasteText(formatJsonLines([KILLER]));
    await user.selectCell(40);
    await page.keyboard.press('l');
    await user.getButton('That is right').press('Enter');
    await user.waitForIdle();
    assert.match(await user.getFocusedLabel(), /^Row 5, column 5/);
    await user.getButton('Solve').press('Enter');
    await user.waitForText('Solved');
    await page.keyboard.press('Shift+Tab');
    assert.match(await user.getFocusedLabel(), /^Row 5, column 5/);
  });

  addScenario('enlarges the chosen grid of several', 'phone', async (user, page) => {
    const { path } = createFile(
      'four.png',
      'scenes.draw_scene("books", "grids-4").image.save(path)',
    );
    await user.chooseFile(path);
    await user.waitForIdle();
    await user.checkView('play-overview');
    await user.tapAndWait('Grid 3');
    await user.checkView('play-enlarged');
    const canvas = page.locator('#photo-canvas');
    const { width, height } = await canvas.boundingBox();
    await canvas.click({ position: { x: 0.2 * width, y: 0.8 * height } });
    assert.match(await user.getFocusedLabel(), /^Row 8, column 2/);
    await user.tap('Photo');
    await user.tap('All grids');
    await user.tapAndWait('Grid 2');
    assert.ok(await isPressed(user, 'Grid 2'));
  });

  addScenario(
    'has readable notes and hints on a 16 x 16, and takes 12',
    'phone',
    async (user, page) => {
      const cell = LARGE.givens.lastIndexOf('.');
      for (const [symbols, expected] of [
        [undefined, 'C'],
        [NUMBER_SYMBOLS, '12'],
      ]) {
        await user.pasteText(formatJsonLines([{ ...LARGE, symbols }]));
        await user.getCell(cell).click();
        await page.keyboard.type('12');
        assert.match(await user.getCellLabel(cell), new RegExp(`: ${expected}, your entry`));
        await page.keyboard.press('Control+z');
        assert.match(await user.getCellLabel(cell), /: empty/);
        await user.waitForStore();
      }
      await page.keyboard.type('n1031612');
      assert.match(await user.getCellLabel(cell), /: notes 3 10 12 16$/);
      const note = page.locator('.candidate').first();
      assert.ok(
        parseFloat(await note.evaluate((element) => getComputedStyle(element).fontSize)) >= 10,
      );
      const [noteBox, viewport] = [
        await note.boundingBox(),
        await page.locator('#board-viewport').boundingBox(),
      ];
      assert.ok(
        noteBox.y > viewport.y && noteBox.y + noteBox.height < viewport.y + viewport.height,
      );
      await user.checkView('play-sixteen-notes');
      await user.tap('Enlarge the board');
      assert.ok((await page.locator('#board').boundingBox()).width < 360);

      await user.tapAndWait('Hint');
      await user.selectCell(cell);
      await user.checkView('play-sixteen-hint');
      assert.ok((await page.locator('#report-detail').boundingBox()).height >= 18);
    },
  );

  addScenario('draws the walls of an unfinished cage', 'phone', async (user, page) => {
    await user.pasteText(
      formatJsonLines([
        { size: 9, rules: ['killer'], givens: PUZZLE, walls: '0'.repeat(81), sums: {} },
      ]),
    );
    await user.selectCell(40);
    await user.tap('Cage');
    await user.tap('Cage wall right');
    await user.tap('That is right');
    const walls = page.locator('#foreground-shapes [data-role=dashed-line]');
    await waitUntil('both sides of the wall', async () => (await walls.count()) === 2);

    await user.tap('Cage');
    for (const side of ['above', 'left', 'below']) await user.tap(`Cage wall ${side}`);
    await page.getByLabel('It is a cage without a sum').check();
    await user.tap('That is right');
    await waitUntil('the cage', async () => /a cage in r5c5$/.test(await user.getCellLabel(40)));
    assert.equal(await walls.count(), 4);
  });

  addScenario(
    'keeps the letters of a puzzle, and copies within the tap',
    'desktop',
    async (user, page) => {
      await page.evaluate(() => {
        const writeText = navigator.clipboard.writeText.bind(navigator.clipboard);
        navigator.clipboard.writeText = (text) => {
          window.clipboardEventType = window.event?.type;
          return writeText(text);
        };
      });
      await user.pasteText(toLetters(PUZZLE));
      await user.selectCell(0);
      await user.tapAndWait(toLetters(SOLUTION[0]));
      for (const name of ['Hint', 'Tell me more', 'Show the move']) await user.tapAndWait(name);
      const [cell] = await user.findCellsWithClass('target');
      await user.waitForText(new RegExp(`\\b${toLetters(SOLUTION[cell])}\\b`), '#report-detail');
      await user.tap('Copy');
      await user.tap('The game, with entries and notes');
      await user.waitForText('Copied', '#toast');
      assert.equal(await page.evaluate('clipboardEventType'), 'click');
      await user.tap('New');
      await user.pasteText(await user.readClipboard());
      assert.equal(await user.getBoard(), toLetters(SOLUTION[0] + PUZZLE.slice(1)));
    },
  );

  addScenario('names a truncated image, within the safe area', 'phone', async (user, page) => {
    const session = await page.context().newCDPSession(page);
    await session.send('Emulation.setSafeAreaInsetsOverride', { insets: { top: 47, left: 20 } });
    const { path } = createFile(
      'whole',
      `photo = Image.open("samples/newspaper.jpg")
for extension in ("jpeg", "png", "gif", "bmp", "webp"):
    photo.save(f"{path}.{extension}", interlace=False)`,
    );
    for (const extension of ['jpeg', 'png', 'gif', 'bmp', 'webp']) {
      const bytes = readFileSync(`${path}.${extension}`);
      const [name, mimeType] = [`cut.${extension}`, `image/${extension}`];
      await page.setInputFiles('#file-input', {
        name,
        mimeType,
        buffer: bytes.subarray(0, bytes.length / 5),
      });
      await user.waitForText(/./, '#error-text');
      assert.match(
        await page.locator('#error-text').innerText(),
        /cut off|damaged|file is lost/,
        extension,
      );
      const { x, y } = await page.locator('#error-banner').boundingBox();
      assert.ok(x >= 20 && y >= 47);
      await user.tap('Dismiss');
      const isTruncated = await page.evaluate(
        async (base64) =>
          (await import('./truncation.js')).isTruncated(new Blob([Uint8Array.fromBase64(base64)])),
        bytes.toString('base64'),
      );
      assert.equal(isTruncated, false, extension);
    }
    await user.pasteText(PUZZLE);
    await user.tap('Copy');
    await user.waitForText('Copied', '#toast');
    assert.ok((await page.locator('#toast').boundingBox()).y >= 47);
  });
});
