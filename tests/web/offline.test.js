// The static app's service worker in Chromium: upgrades, partial uploads and cache loss.
import assert from 'node:assert/strict';
import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { launchChromium } from '../../samples/autofill/browser.js';
import { writeServiceWorker } from '../../src/apps/web/precache.js';
import {
  APP_DIRECTORY,
  PUZZLE,
  TEMP_DIRECTORY,
  TIMEOUT_MS,
  serveDirectory,
  waitUntil,
} from './support.js';
import { visitPage, waitForController } from './user.js';

const FIRST_TITLE = 'Show me your Sudoku';
const SECOND_TITLE = 'Second version';
/** All but books/ and the service worker. */
const CACHED_FILE_COUNT = readdirSync(APP_DIRECTORY).length - 2;

function copyApp() {
  const directory = mkdtempSync(join(TEMP_DIRECTORY, 'app-'));
  cpSync(APP_DIRECTORY, directory, { recursive: true });
  return directory;
}

/** Builds a release in which index.html and app.js differ. */
function buildSecondRelease() {
  const directory = copyApp();
  const html = readFileSync(join(APP_DIRECTORY, 'index.html'), 'utf8');
  writeFileSync(join(directory, 'index.html'), html.replace(FIRST_TITLE, SECOND_TITLE));
  appendFileSync(join(directory, 'app.js'), '// Second release\n');
  return { directory, version: writeServiceWorker(directory) };
}

const resumeApp = (page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

/** Returns the URLs in each cache, by its name. */
const listCaches = (page) =>
  page.evaluate(async () => {
    const urlsByName = {};
    for (const name of await caches.keys()) {
      urlsByName[name] = (await (await caches.open(name)).keys()).map(({ url }) => url).sort();
    }
    return urlsByName;
  });

const countCachedFiles = async (page) => Object.values(await listCaches(page)).flat().length;

const waitForCachedFiles = (page, count) =>
  waitUntil(`${count} cached files`, async () => (await countCachedFiles(page)) === count);

/** Deletes the cached files whose URL ends in `suffix`. */
const evictFiles = (page, suffix) =>
  page.evaluate(async (suffix) => {
    const cache = await caches.open((await caches.keys())[0]);
    for (const key of await cache.keys()) if (key.url.endsWith(suffix)) await cache.delete(key);
  }, suffix);

/** Checks for a new version, and returns the final state of its service worker. */
const attemptUpgrade = (page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    // An update that began before the upload would mask this one, hence the loop.
    while (!registration.installing) await registration.update();
    const worker = registration.installing;
    while (!['activated', 'redundant'].includes(worker.state)) {
      await new Promise((resolve) => (worker.onstatechange = resolve));
    }
    return worker.state;
  });

describe('the service worker', () => {
  let browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser.close());

  /** Serves `directory`, and runs `steps` on a first visit to it. */
  async function visitSite(directory, steps) {
    const host = await serveDirectory(directory);
    await visitPage(browser, host.url, 'phone', async (user, page) => {
      async function assertWorksOffline(title) {
        host.stop();
        await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
        await page.goto(host.url);
        await user.waitForText(title, '#start');
        await user.pasteText(PUZZLE);
        await user.tapAndWait('Hint');
        await user.waitForText('Look at');
      }
      await steps({ page, url: host.url, assertWorksOffline });
    }).finally(host.stop);
  }

  for (const [description, damageFile] of [
    ['is still the old one', (site) => cpSync(join(APP_DIRECTORY, 'app.js'), join(site, 'app.js'))],
    ['is truncated', (site) => writeFileSync(join(site, 'ninesight.wasm'), '\0asm')],
    ['is missing', (site) => rmSync(join(site, 'digits_large.traineddata'))],
  ]) {
    it(`keeps the old version while a file of the new one ${description}`, () => {
      const site = copyApp();
      return visitSite(site, async ({ page, assertWorksOffline }) => {
        await waitForController(page);
        cpSync(buildSecondRelease().directory, site, { recursive: true });
        damageFile(site);
        assert.equal(await attemptUpgrade(page), 'redundant');
        await assertWorksOffline(FIRST_TITLE);
      });
    });
  }

  it('upgrades once a partial upload is complete', () => {
    const site = copyApp();
    const { directory, version } = buildSecondRelease();
    return visitSite(site, async ({ page, url, assertWorksOffline }) => {
      await waitForController(page);
      cpSync(join(directory, 'service_worker.js'), join(site, 'service_worker.js'));
      assert.equal(await attemptUpgrade(page), 'redundant');
      cpSync(directory, site, { recursive: true });
      assert.equal(await attemptUpgrade(page), 'activated');
      assert.deepEqual(Object.keys(await listCaches(page)), [`ninesight ${url} ${version}`]);
      await assertWorksOffline(SECOND_TITLE);
    });
  });

  it('caches the files for books in a new version, if the old one had them', () => {
    const site = copyApp();
    return visitSite(site, async ({ page }) => {
      await waitForController(page);
      await page.evaluate(async () => void (await fetch('books/worker.js')));
      cpSync(buildSecondRelease().directory, site, { recursive: true });
      assert.equal(await attemptUpgrade(page), 'activated');
      await waitForCachedFiles(page, CACHED_FILE_COUNT + readdirSync(join(site, 'books')).length);
    });
  });

  it('refills a deleted cache on the next start', () =>
    visitSite(APP_DIRECTORY, async ({ page, assertWorksOffline }) => {
      await waitForController(page);
      await page.evaluate(async () => caches.delete((await caches.keys())[0]));
      await page.reload();
      await waitForCachedFiles(page, CACHED_FILE_COUNT);
      await assertWorksOffline(FIRST_TITLE);
    }));

  it('refills a partial cache when the app is resumed, with verified files only', () => {
    const site = copyApp();
    return visitSite(site, async ({ page, assertWorksOffline }) => {
      await waitForController(page);
      writeFileSync(join(site, 'ninesight.wasm'), 'corrupt');
      await evictFiles(page, '.wasm');
      await page.evaluate(async () => void (await fetch('ninesight.wasm')));
      assert.equal(
        await page.evaluate(async () => Boolean(await caches.match('ninesight.wasm'))),
        false,
      );

      cpSync(APP_DIRECTORY, site, { recursive: true });
      await resumeApp(page);
      await waitForCachedFiles(page, CACHED_FILE_COUNT);
      await assertWorksOffline(FIRST_TITLE);
    });
  });

  it('is registered when the first load of the reader fails', async () => {
    // The service worker's own requests have a query, so only the reader's fails.
    let failureCount = 0;
    const context = await browser.newContext();
    const host = await serveDirectory(APP_DIRECTORY);
    try {
      await context.route(`${host.url}ninesight.wasm`, (route) => {
        failureCount++;
        return route.abort();
      });
      const page = await context.newPage();
      page.setDefaultTimeout(TIMEOUT_MS);
      await page.goto(host.url);
      await waitForController(page);
      assert.equal(failureCount, 1);
      assert.equal(await countCachedFiles(page), CACHED_FILE_COUNT);
    } finally {
      host.stop();
      await context.close();
    }
  });

  it('is registered again after its first installation fails', () => {
    const site = copyApp();
    rmSync(join(site, 'ninesight.wasm'));
    return visitSite(site, async ({ page, assertWorksOffline }) => {
      await waitForCachedFiles(page, CACHED_FILE_COUNT - 1);
      await waitUntil('the failed registration to be removed', () =>
        page.evaluate(async () => !(await navigator.serviceWorker.getRegistration())),
      );
      cpSync(APP_DIRECTORY, site, { recursive: true });
      await page.evaluate(() => window.dispatchEvent(new Event('online')));
      await waitForController(page);
      await assertWorksOffline(FIRST_TITLE);
    });
  });
});
