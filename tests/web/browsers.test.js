// A short run of the static app in Debian's Firefox and WebKitGTK, the engine of Safari.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { startFirefox, startWebKit } from './webdriver.js';
import {
  APP_DIRECTORY,
  FIRST_GIVEN_CELL,
  MIN_TAP_INTERVAL_MS,
  NEWSPAPER_PATH,
  PUZZLE,
  ROOT,
  SOLUTION,
  TEMP_DIRECTORY,
  createPdf,
  readBoards,
  runPython,
  serveDirectory,
  waitUntil,
} from './support.js';

/** Returns the fraction of the image's pixels that have the saturated blue of an answer. */
function measureAnswerColor(path) {
  const code = `import numpy
red, _, blue = numpy.asarray(Image.open("${path}").convert("RGB"), int).T
print(((blue - red > 100) & (red < 80)).mean())`;
  return runPython(code);
}

async function click(browser, selector) {
  await sleep(MIN_TAP_INTERVAL_MS);
  await browser.click(selector);
}

async function chooseFile(browser, path) {
  await browser.evaluate(
    (bytes, name) => {
      const files = new DataTransfer();
      files.items.add(new File([new Uint8Array(bytes)], name));
      const input = Object.assign(document.querySelector('#file-input'), { files: files.files });
      input.dispatchEvent(new Event('change'));
    },
    [...readFileSync(path)],
    basename(path),
  );
}

/** Clicks `selector`, and returns the path of a file `name` with the download. */
async function downloadFile(browser, selector, name) {
  // WebKitGTK would open a save dialog, so the blob is intercepted instead.
  await browser.evaluate(() => {
    delete document.body.dataset.file;
    URL.createObjectURL = (blob) => {
      blob
        .arrayBuffer()
        .then((bytes) => (document.body.dataset.file = new Uint8Array(bytes).join()));
      return '#';
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await click(browser, selector);
  const bytes = await waitUntil('the download', () =>
    browser.evaluate(() => document.body.dataset.file),
  );
  const path = join(TEMP_DIRECTORY, name);
  writeFileSync(path, Buffer.from(bytes.split(',').map(Number)));
  return path;
}

async function correctAndDownloadPhoto(browser, name) {
  const getText = (selector) =>
    browser.evaluate((css) => document.querySelector(css).textContent, selector);
  const waitForReport = (expected) =>
    waitUntil(expected, async () => (await getText('#report')).includes(expected));

  await waitUntil('the start screen', () =>
    browser.evaluate(() => !document.querySelector('#start').hidden),
  );
  await chooseFile(browser, NEWSPAPER_PATH);
  await waitForReport('It has one solution');

  await click(browser, '#toggle-view');
  await click(browser, `[role=row]:first-child > :nth-child(${FIRST_GIVEN_CELL + 1})`);
  await click(browser, `#digits > :nth-child(${PUZZLE.slice(0, 9).replaceAll('.', '').at(-1)})`);
  await waitForReport('twice');
  await click(browser, `#digits > :nth-child(${PUZZLE[FIRST_GIVEN_CELL]})`);
  await click(browser, '#modes [data-mode=solve]');
  await waitForReport('Solved');
  assert.equal(await getText('#board'), SOLUTION);
  await click(browser, '#toggle-view');

  const path = await downloadFile(browser, '#download', `${name}.jpg`);
  assert.deepEqual(readBoards(path), [SOLUTION]);
  assert.ok(measureAnswerColor(path) > 0.005);
}

/** The book has a digital page, and a scanned one whose caption needs OCR. */
async function solveBook(browser, name) {
  const path = createPdf(
    'book.pdf',
    `import subprocess
digital = build_pdf_book([[("No. 1", "${PUZZLE}")]], FIRST_GRID_CROP_BOX)
scan = render_page(build_pdf_book([[("No. 2", "${PUZZLE}")]]), dpi=200).convert("L")
for suffix, content in (("1", digital), ("2", encode_image(scan, "PDF", resolution=200))):
    open(path + suffix, "wb").write(content)
pdf = subprocess.check_output(["qpdf", "--empty", "--pages", path + "1", path + "2", "--", "-"])`,
  );
  await chooseFile(browser, path);
  await waitUntil('the findings', async () =>
    /No\. 1.*Repeat.*No\. 2.*Repeat/s.test(
      await browser.evaluate(() => document.querySelector('#book-grids').textContent),
    ),
  );
  const solvedPath = await downloadFile(browser, '#download-book', `${name}.pdf`);
  assert.deepEqual(readBoards(solvedPath), [SOLUTION, SOLUTION]);
}

/** No assertion uses the screenshot, and WebKitGTK's driver sometimes never returns one. */
async function saveScreenshot(test, browser, name) {
  const image = await Promise.race([browser.takeScreenshot(), sleep(20_000, null, { ref: false })]);
  mkdirSync(join(ROOT, 'build/screenshots'), { recursive: true });
  if (image) writeFileSync(join(ROOT, `build/screenshots/${name}.png`), image, 'base64');
  else test.diagnostic(`${name} returned no screenshot`);
}

for (const [name, startBrowser] of Object.entries({ firefox: startFirefox, webkit: startWebKit })) {
  it(`corrects a photo, solves a book and downloads both in ${name}`, async (test) => {
    const host = await serveDirectory(APP_DIRECTORY);
    test.after(host.stop);
    const browser = await startBrowser(test);
    await browser.navigate(host.url);
    await correctAndDownloadPhoto(browser, name);
    await saveScreenshot(test, browser, name);
    await solveBook(browser, name);
  });
}
