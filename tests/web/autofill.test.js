// samples/autofill on two test pages: a table of inputs, and a canvas.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { launchChromium } from '../../samples/autofill/browser.js';
import { EXIT, fill } from '../../samples/autofill/fill.js';
import { PUZZLE, ROOT, SOLUTION } from './support.js';

const getSiteUrl = (site, puzzle) =>
  new URL(`sites/${site}.html?puzzle=${puzzle}`, import.meta.url).href;

describe('autofill', () => {
  let browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser.close());

  async function fillSite(site, { puzzle = PUZZLE, pixelRatio = 1, prepare } = {}) {
    const page = await browser.newPage({
      viewport: { width: 1000, height: 800 },
      deviceScaleFactor: pixelRatio,
    });
    await page.goto(getSiteUrl(site, puzzle));
    const { y } = await page.locator(site).boundingBox();
    assert.ok(y > 800, 'the grid is below the fold');
    await prepare?.(page);
    const result = { ...(await fill(page)), board: await page.evaluate('getBoard()') };
    await page.close();
    return result;
  }

  for (const site of ['table', 'canvas']) {
    for (const pixelRatio of [1, 2]) {
      it(`fills a ${site} at pixel ratio ${pixelRatio}`, async () => {
        const { status, message, board } = await fillSite(site, { pixelRatio });
        assert.equal(board, SOLUTION, message);
        assert.equal(status, EXIT.done, message);
      });
    }
  }

  it('types nothing if the digits are illegible', async () => {
    const prepare = (page) =>
      page.addStyleTag({
        content:
          'input { color: #0000; text-shadow: 0 0 14px #000 } input[readonly] { color: #0000 }',
      });
    const { status, board } = await fillSite('table', { prepare });
    assert.equal(board, PUZZLE);
    assert.notEqual(status, EXIT.done);
  });

  it('types nothing into a puzzle with many solutions', async () => {
    const puzzle = PUZZLE.slice(0, 45).padEnd(81, '.');
    const { status, message, board } = await fillSite('table', { puzzle });
    assert.equal(board, puzzle);
    assert.notEqual(status, EXIT.done);
    assert.match(message, /typed nothing/);
  });

  it('names the cell that did not accept its digit', async () => {
    const prepare = (page) =>
      page
        .locator('input')
        .first()
        .evaluate((input) => (input.maxLength = 0));
    const { status, message } = await fillSite('table', { prepare });
    assert.equal(status, EXIT.no);
    assert.match(message, /cannot see the solution in r1c1$/);
  });

  it('runs from the command line', () => {
    const runCli = (...args) =>
      spawnSync('node', [join(ROOT, 'samples/autofill/autofill.js'), ...args], {
        encoding: 'utf8',
      });
    const { status, stdout, stderr } = runCli('--scale', '1', getSiteUrl('table', PUZZLE));
    assert.equal(status, EXIT.done, stderr);
    assert.match(stdout, /shows the solution/);
    assert.equal(runCli().status, EXIT.usage);
  });
});
