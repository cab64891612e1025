// The current page opens the databases that releases stored, and runs their documented examples.
import assert from 'node:assert/strict';
import { globSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { launchChromium } from '../../samples/autofill/browser.js';
import * as store from '../release/page_store.js';
import {
  APP_DIRECTORY,
  TEMP_DIRECTORY,
  serveDirectory,
  solveLine,
  startServer,
} from './support.js';
import { visitPage } from './user.js';

/** Returns the versions whose directory has `file`. */
function findReleases(file) {
  const paths = globSync(`*/${file}`, { cwd: store.RELEASE_ROOT });
  assert.ok(paths.length > 0, `no release has ${file}`);
  return paths.map((path) => path.split('/')[0]);
}

/** Serves `source` as example.js beside the app, exporting the value of each bare expression. */
function hostExample(version, source) {
  const directory = join(TEMP_DIRECTORY, `example-${version}`);
  mkdirSync(directory);
  symlinkSync(APP_DIRECTORY, join(directory, 'ninesight'));
  writeFileSync(join(directory, 'index.html'), '<!doctype html><title>Example</title>');
  const instrumented = source.replace(/^(await .+?|reader\.advice);/gm, 'results.push($1);');
  writeFileSync(join(directory, 'example.js'), `export const results = [];\n${instrumented}`);
  return serveDirectory(directory);
}

/** Runs in the page: defines the example's free variables, and imports it. */
async function runExample([imageBytes, text]) {
  const bitmap = await createImageBitmap(new Blob([new Uint8Array(imageBytes)]));
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
  context.drawImage(bitmap, 0, 0);
  const imageData = context.getImageData(0, 0, bitmap.width, bitmap.height);
  Object.assign(globalThis, { imageData, text });
  return (await import('./example.js')).results;
}

describe('compatibility with releases', () => {
  const hosts = {};
  let browser;
  before(async () => {
    [browser, hosts.server, hosts.static] = await Promise.all([
      launchChromium(),
      startServer(),
      serveDirectory(APP_DIRECTORY),
    ]);
  });
  after(async () => {
    for (const host of Object.values(hosts)) host.stop();
    await browser.close();
  });

  for (const version of findReleases('page.json')) {
    const expectedByEngine = JSON.parse(readFileSync(store.getExpectedPath(version), 'utf8'));
    for (const [engine, expected] of Object.entries(expectedByEngine)) {
      it(`opens every game and correction that ${version} stored (${engine})`, () => {
        const { url } = hosts[engine];
        return visitPage(browser, url + store.SCRIPTLESS_PATH, 'desktop', async (user, page) => {
          await store.restoreDatabase(page, store.getDumpPath(version, engine));
          await page.goto(url);
          assert.deepEqual(await store.listGameNames(page), Object.keys(expected.games));
          await page.reload(); // a migration's result must be persistent
          for (const [name, lines] of Object.entries(expected.corrections)) {
            assert.deepEqual(await store.observeCorrections(user, name), lines, name);
          }
          for (const [name, game] of Object.entries(expected.games)) {
            assert.deepEqual({ [name]: await store.observeGame(user, name) }, { [name]: game });
          }
        });
      });
    }
  }

  for (const version of findReleases('examples/module.js.txt')) {
    it(`runs the module's example from the documentation of ${version}`, async (test) => {
      const examplePath = join(store.RELEASE_ROOT, version, 'examples/module.js.txt');
      const host = await hostExample(version, readFileSync(examplePath, 'utf8'));
      test.after(host.stop);
      const image = readFileSync(join(store.INPUT_DIRECTORY, 'picture.png'));
      const puzzle = readFileSync(join(store.INPUT_DIRECTORY, 'one.txt'), 'utf8').trim();
      await visitPage(browser, host.url, 'desktop', async (_, page) => {
        const results = await page.evaluate(runExample, [[...image], puzzle]);
        const [records, [hint], tracked, advice] = results;
        assert.deepEqual(
          records.map(({ givens, solution, sure }) => ({ givens, solution, sure })),
          [{ givens: puzzle, solution: solveLine(puzzle), sure: true }],
        );
        // The example enters 3 in r1c1, whose solution is 1.
        assert.deepEqual(
          [hint.entries[0], hint.mistakes, hint.steps[0].technique],
          ['3', ['r1c1'], 'mistake'],
        );
        // A tracked grid is not sure until three frames agree.
        assert.deepEqual([tracked.givens, tracked.sure], [puzzle, false]);
        assert.match(advice, /\w/);
      });
    });
  }
});
