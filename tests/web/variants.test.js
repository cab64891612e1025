// Variant puzzles in the page, on a small phone.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { launchChromium } from '../../samples/autofill/browser.js';
import {
  APP_DIRECTORY,
  NINESIGHT,
  TEMP_DIRECTORY,
  formatJsonLines,
  loadVariantPuzzles,
  parseCellName,
  serveDirectory,
  startServer,
  waitUntil,
} from './support.js';
import { visitPage } from './user.js';

const PUZZLES = loadVariantPuzzles(['killer', 'jigsaw-diagonal', '16x16', 'hyper', 'samurai']);
const [[KILLER], [JIGSAW], [LARGE], [HYPER], SAMURAI] = Object.values(PUZZLES).map(
  ([records]) => records,
);
const HEX_SYMBOLS = [...'0123456789ABCDEF'];

const formatRecord = (record) => JSON.stringify(record);

function renderImage(name, record) {
  const path = join(TEMP_DIRECTORY, `${name}.png`);
  execFileSync(NINESIGHT, ['validate', '-', '-o', path], { input: formatRecord(record) });
  return path;
}

/** Runs in the page: replaces the camera with a video of an image that moves up and down. */
async function mockCamera(bytes) {
  const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const canvas = Object.assign(document.createElement('canvas'), { width: 720, height: 960 });
  const context = Object.assign(canvas.getContext('2d'), { fillStyle: 'white' });
  setInterval(() => {
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 120 + 10 * Math.sin(Date.now() / 1000), canvas.width, canvas.width);
  }, 200);
  navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
}

describe('variants', () => {
  let browser, server, host;
  before(async () => {
    [browser, server, host] = await Promise.all([
      launchChromium(),
      startServer(),
      serveDirectory(APP_DIRECTORY),
    ]);
  });
  after(async () => {
    server.stop();
    host.stop();
    await browser.close();
  });

  it('corrects a killer’s sum and cage edge, and stores its rules', () =>
    visitPage(browser, server.url, 'phone', async (user, page) => {
      const [cage, ...otherCages] = KILLER.cages;
      await user.pasteText(
        formatRecord({ ...KILLER, cages: [{ ...cage, sum: cage.sum + 1 }, ...otherCages] }),
      );
      await user.waitForText('The sums add up to 406, not 405');
      await user.selectCell(parseCellName(cage.cells[0]));
      await user.checkView('killer-keypad');
      await user.tap('Cage');
      await page.fill('#sum', String(cage.sum));
      await user.checkView('killer-cage');
      await user.tap('That is right');
      await user.waitForText(`Killer: ${KILLER.cages.length} cages`);

      await user.tap('Cage');
      await user.tap(page.locator('#edge-buttons [aria-pressed=true]:enabled').first());
      await user.tap('That is right');
      await user.waitForText('A cage has two sums');
      await user.tapAndWait('Undo');

      await user.tapAndWait('Hint');
      await user.tapAndWait('Tell me more');
      await user.tapAndWait('Show the move');
      await user.checkView('killer-hint');
      await user.tapAndWait('Solve');
      await user.waitForStore();
      await page.reload();
      assert.equal(await user.getBoard(), KILLER.solution);
      await user.checkView('killer-solved');
      await user.tap('Copy');
      assert.deepEqual(JSON.parse(await user.readClipboard()).cages, KILLER.cages);
    }));

  it('changes the variant, and has a keypad for sixteen symbols', () =>
    visitPage(browser, server.url, 'phone', async (user, page) => {
      await user.pasteText(formatRecord({ ...JIGSAW, rules: ['jigsaw'] }));
      await user.waitForText('More than one solution');
      await user.tap('Kind');
      await user.tap(page.getByLabel('Both diagonals'));
      await user.checkView('variant-dialog');
      await user.tap('Apply');
      await user.waitForText('Diagonal jigsaw');
      await user.selectCell(
        [...JIGSAW.regions].findIndex((region, cell, regions) => region !== regions[cell + 9]),
      );
      for (const expectedReport of ['A region has', 'Diagonal jigsaw']) {
        await user.tap('Lines');
        await user.tap('Border below');
        await user.checkView('jigsaw-lines');
        await user.tap('That is right');
        await user.waitForText(expectedReport);
      }
      await user.tapAndWait('Solve');
      assert.equal(await user.getBoard(), JIGSAW.solution);
      await user.checkView('jigsaw-solved');

      await user.pasteText(formatRecord({ ...LARGE, symbols: HEX_SYMBOLS }));
      await user.waitForText('16 × 16');
      const cell = LARGE.givens.indexOf('.');
      await user.selectCell(cell);
      await user.tapAndWait(HEX_SYMBOLS[parseInt(LARGE.solution[cell], 17) - 1]);
      await user.checkView('sixteen-keypad');
      await user.tapAndWait('Hint');
      await user.waitForText('Look at');
      await user.tapAndWait('Check');
      await user.waitForText('Right so far');
    }));

  it('splits a cage, and takes the new cage’s cells from the engine', () =>
    visitPage(browser, server.url, 'phone', async (user, page) => {
      await user.tapAndWait('Type it in');
      await user.tap('Kind');
      await user.tap(page.getByLabel('Killer'));
      await user.tap(page.getByLabel('Jigsaw'));
      await user.tap('Apply');
      await user.tap('Cage');
      await user.tap('Cage wall right');
      await user.tap('Cage wall below');
      await page.fill('#sum', '7');
      await user.tap('That is right');
      await waitUntil('the cage', async () => /cage/.test(await user.getCellLabel(0)));
      assert.equal(
        await user.getCellLabel(0),
        'Row 1, column 1: empty, region 1, a cage of 7 in r1c1',
      );
      assert.equal(await user.getCellLabel(80), 'Row 9, column 9: empty, region 9');
    }));

  it('removes a note from the peers in a window, without a request', () =>
    visitPage(browser, server.url, 'phone', async (user, page) => {
      // r2c2 and r4c4 share only a window, and r5c5 shares nothing with r2c2.
      const [cell, peer, otherCell] = [10, 30, 40];
      const givens = [...HYPER.givens]
        .with(cell, '.')
        .with(peer, '.')
        .with(otherCell, '.')
        .join('');
      await user.pasteText(
        formatRecord({ ...HYPER, givens, notes: { r4c4: [1, 2], r5c5: [1, 2] } }),
      );
      await page.route('**/api/**', (route) => route.abort());
      await user.selectCell(cell);
      await user.tap('Entry');
      await user.tapAndWait('1');
      assert.match(await user.getCellLabel(peer), /: notes 2,/);
      assert.match(await user.getCellLabel(otherCell), /: notes 1 2$/);
      await user.checkView('hyper');
    }));

  it('draws the shapes of an unknown constraint type, also outside the grid', () =>
    visitPage(browser, server.url, 'phone', async (user, page) => {
      const shapes = [
        {
          kind: 'polyline',
          role: 'shade',
          width: 0.3,
          points: [
            [0.5, 0.5],
            [2.5, 1.5],
          ],
        },
        { kind: 'circle', role: 'new-role', centre: [4.5, 4.5], radius: 0.4, filled: false },
        { kind: 'label', role: 'label', centre: [0.5, -0.5], height: 0.4, text: '<35>' },
      ];
      await page.route('**/read?*', async (route) => {
        const record = await (await route.fetch()).json();
        record.geometry.shapes.push(...shapes);
        await route.fulfill({ body: formatJsonLines([record]) });
      });
      await user.pasteText(formatRecord(JIGSAW));
      await user.checkView('unknown-shapes');
      assert.equal(await page.locator('#background-shapes polyline').count(), 1);
      assert.equal(await page.locator('#foreground-shapes circle').count(), 1);
      const [label, numbers, board] = await Promise.all(
        ['#foreground-shapes text', '#column-labels', '#board'].map((selector) =>
          page.locator(selector).boundingBox(),
        ),
      );
      const labelMiddle = label.y + label.height / 2;
      assert.ok(labelMiddle > numbers.y + numbers.height && labelMiddle < board.y);
      assert.equal(await page.locator('#foreground-shapes text').textContent(), '<35>');
    }));

  it('marks an uncertain edge and sum until each is confirmed', () =>
    visitPage(browser, server.url, 'phone', async (user, page) => {
      const path = renderImage('uncertain', KILLER);
      const [sumCellName] = KILLER.cages.at(-1).cells;
      const uncertainFields = {
        sure: false,
        doubtful: ['r1c1', 'r1c2', sumCellName],
        doubtful_walls: ['r1c1-r1c2'],
        doubtful_sums: [sumCellName],
      };
      await page.route(
        '**/solve?*',
        async (route) => {
          const response = await route.fetch({ postData: readFileSync(path) });
          await route.fulfill({
            response,
            body: `${formatRecord({ ...(await response.json()), ...uncertainFields })}\n`,
          });
        },
        { times: 1 },
      );
      await user.chooseFile(path);
      await user.waitForText('2 places hard to read');
      await user.checkView('killer-photo');
      await user.tap('Review');
      await user.checkView('killer-uncertain');
      await user.tap('That is right');
      await user.waitForText('1 place hard to read');
      await user.checkView('killer-uncertain-board');
      await user.tap(user.getCell(parseCellName(sumCellName)));
      await user.tap('That is right');
      await user.waitForText('Killer:');
    }));

  it('reads a killer and a 16 x 16 on the device', () =>
    visitPage(browser, host.url, 'phone', async (user, page) => {
      for (const [name, record] of Object.entries({ killer: KILLER, sixteen: LARGE })) {
        await page.setInputFiles('#file-input', renderImage(name, record));
        await user.waitForText(name === 'killer' ? 'Killer' : '16 × 16');
        await user.tapAndWait('Solve');
        assert.equal(await user.getBoard(), record.solution);
      }
      await user.checkView('sixteen-photo');
    }));

  it('tracks a killer with the live camera', () =>
    visitPage(browser, host.url, 'phone', async (user, page) => {
      await page.evaluate(mockCamera, [...readFileSync(renderImage('camera', KILLER))]);
      await user.tap('Live camera');
      await user.waitForText(/Killer.*Choose Solve/s, '#live-report');
      await user.checkView('killer-camera');
      await user.tap('Solve');
      await user.tap('Freeze the picture');
      assert.equal(await user.getBoard(), KILLER.solution);
      await user.checkView('killer-frozen');
    }));

  it('links the five grids of a samurai, in the static app', () =>
    visitPage(browser, host.url, 'phone', async (user) => {
      await user.pasteText(formatJsonLines(SAMURAI));
      await user.waitForText('Samurai');
      const cell = SAMURAI[2].givens.slice(0, 3).indexOf('.');
      await user.selectCell(60 + cell);
      await user.tapAndWait(SAMURAI[0].solution[60 + cell]);
      await user.tapAndWait('Centre grid');
      assert.equal((await user.getBoard())[cell], SAMURAI[2].solution[cell]);
      await user.tapAndWait('Hint');
      await user.waitForText('Look at');
      await user.tapAndWait('Solve');
      await user.tapAndWait('Bottom right grid');
      assert.equal(await user.getBoard(), SAMURAI[4].solution);
      await user.checkView('samurai');
      await user.tap('Copy');
      await user.tap('The puzzle');
      await user.waitForText('Copied', '#toast');
      const lines = execFileSync(NINESIGHT, ['solve', '--line', '-'], {
        input: await user.readClipboard(),
      });
      assert.deepEqual(
        String(lines).trim().split('\n'),
        SAMURAI.map(({ solution }) => solution),
      );
    }));
});
