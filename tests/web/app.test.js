// The static app in Chromium, served as static files under a URL prefix.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { writeServiceWorker } from '../../src/apps/web/precache.js';
import { measureGzippedBytes } from './measure.js';
import { setUpSuite } from './suite.js';
import {
  APP_DIRECTORY,
  NEWSPAPER_PATH,
  NINESIGHT,
  PENCIL_PATH,
  PUZZLE,
  SOLUTION,
  TEMP_DIRECTORY,
  createFile,
  readBoards,
  serveDirectory,
} from './support.js';
import { visitPage, waitForController } from './user.js';

/** Changes the app in `directory` as a new build would, and returns its version. */
function publishRelease(directory, title) {
  const html = readFileSync(join(APP_DIRECTORY, 'index.html'), 'utf8');
  writeFileSync(join(directory, 'index.html'), html.replace('Show me your Sudoku', title));
  return writeServiceWorker(directory);
}

describe('the static app', () => {
  const suite = setUpSuite(() => serveDirectory(APP_DIRECTORY));

  for (const [directory, maxMegabytes, expectedLicenses] of [
    ['.', 3, ['MIT License', 'Apache License', 'Leptonica', 'CC BY']],
    ['books', 6, ['pdfjs-dist', 'Liberation', '@libpdf/core', 'tesseract-ocr-eng']],
  ]) {
    it(`has at most ${maxMegabytes} MB gzipped in "${directory}", with the licences`, (test) => {
      const size = measureGzippedBytes(join(APP_DIRECTORY, directory));
      test.diagnostic(`${size} bytes`);
      assert.ok(size <= maxMegabytes * 1e6);
      const licenses = readFileSync(join(APP_DIRECTORY, directory, 'licences.txt'), 'utf8');
      for (const expected of expectedLicenses) assert.ok(licenses.includes(expected), expected);
    });
  }

  it('has a module that returns the same records as the program', () =>
    visitPage(suite.browser, suite.host.url, 'desktop', async (_, page) => {
      const { path } = createFile('pencil.png', `Image.open("${PENCIL_PATH}").save(path)`);
      const [imageRecords, textRecords, errorMessage] = await page.evaluate(
        async ([bytes, line]) => {
          const reader = await (await import('./ninesight.js')).createReader();
          const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
          const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
          context.drawImage(bitmap, 0, 0);
          return Promise.all([
            reader.read(context.getImageData(0, 0, bitmap.width, bitmap.height)),
            reader.read(line, { command: 'explain', source: '-' }),
            reader.read(line, { command: 'guess' }).catch(({ message }) => message),
          ]);
        },
        [[...readFileSync(path)], PUZZLE],
      );
      const nativeRecord = JSON.parse(execFileSync(NINESIGHT, ['read', '--json', path]));
      assert.deepEqual(Object.keys(imageRecords[0]), Object.keys(nativeRecord));
      for (const field of ['givens', 'entries', 'solution', 'mistakes']) {
        assert.deepEqual(
          imageRecords.map((record) => record[field]),
          [nativeRecord[field]],
        );
      }
      const steps = execFileSync(NINESIGHT, ['explain', '--json', '-'], { input: PUZZLE });
      assert.deepEqual(textRecords, [JSON.parse(steps)]);
      assert.match(errorMessage, /command must be/);
    }));

  it('can be installed, works offline after one visit, and sends nothing', async () => {
    const privateHost = await serveDirectory(APP_DIRECTORY);
    await visitPage(suite.browser, privateHost.url, 'phone', async (user, page) => {
      await waitForController(page);
      const devTools = await page.context().newCDPSession(page);
      const { installabilityErrors } = await devTools.send('Page.getInstallabilityErrors');
      assert.deepEqual(
        installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
        [],
      );
      await devTools.send('Network.clearBrowserCache');
      privateHost.stop();
      page.context().on('request', (request) => assert.equal(request.method(), 'GET'));

      await page.goto(`${privateHost.url}index.html?from=home`);
      await user.checkView('app-start');
      await user.chooseFile(NEWSPAPER_PATH);
      assert.equal(await user.getBoard(), PUZZLE);
      await user.tapAndWait('Hint');
      await user.waitForText('Look at');
      await user.tapAndWait('Solve');
      assert.deepEqual(readBoards((await user.downloadFile('Download')).path), [SOLUTION]);

      for (const [content, expected] of [
        ['%PDF-1.4', 'Go online'],
        ['PK\x03\x04', 'Unpack a ZIP'],
        [PUZZLE.slice(1), '80 cells'],
        ['\0\0\0\x18ftypheic\0\0\0\0', 'Try a JPEG'],
      ]) {
        await page.setInputFiles('#file-input', {
          name: 'a',
          mimeType: 'a/b',
          buffer: Buffer.from(content),
        });
        await user.waitForText(expected, '[role=alert]');
        assert.equal(await user.getBoard(), SOLUTION);
      }
    }).finally(privateHost.stop);
  });

  it('replaces its cache with a new version, and retains the games', async () => {
    const directory = join(TEMP_DIRECTORY, 'app');
    cpSync(APP_DIRECTORY, directory, { recursive: true });
    const privateHost = await serveDirectory(directory);
    await visitPage(suite.browser, privateHost.url, 'phone', async (user, page) => {
      await waitForController(page);
      await user.chooseFile(NEWSPAPER_PATH);
      await user.waitForIdle();
      await user.selectCell(0);
      await user.tapAndWait('4');
      await user.waitForStore();

      const version = publishRelease(directory, 'Second version');
      await page.evaluate(async () => {
        const workers = navigator.serviceWorker;
        const replaced = new Promise((resolve) =>
          workers.addEventListener('controllerchange', resolve),
        );
        // An update that began before the release would mask this one.
        const timer = setInterval(() => document.dispatchEvent(new Event('visibilitychange')), 500);
        await replaced;
        clearInterval(timer);
      });
      privateHost.stop();
      await page.reload();
      assert.equal(await user.getBoard(), `4${PUZZLE.slice(1)}`);
      await user.tap('New');
      await user.waitForText('Second version', '#start');
      assert.deepEqual(await page.evaluate('caches.keys()'), [
        `ninesight ${privateHost.url} ${version}`,
      ]);
    }).finally(privateHost.stop);
  });
});
