// Benchmarks the module in Chromium against the program: boards, CPU time, memory and long tasks.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium } from '../../samples/autofill/browser.js';
import { measureGzippedBytes, measureRenderers, readCpuSeconds } from './measure.js';
import {
  APP_DIRECTORY,
  NEWSPAPER_PATH,
  NINESIGHT,
  parseJsonLines,
  serveDirectory,
} from './support.js';

const DATA_DIRECTORY = process.env.DATA ?? '../shared/data';
const SETS = (process.env.SETS ?? 'apps awkward damaged handfilled screens wild').split(' ');
const FRAME_COUNT = 2000;

const formatBoards = (records) =>
  records.map(({ givens, entries }) => `${givens} ${entries}`).join();
const formatConfidence = (records) => (records.every(({ sure }) => sure) ? 'sure' : 'unsure');
const formatOutcome = (isMet) => (isMet ? 'met' : 'MISSED');

/** The program and the page each decode and reduce the images with their own code. */
async function compareBoards(browser, page) {
  const paths = SETS.flatMap((set) =>
    readdirSync(join(DATA_DIRECTORY, set))
      .filter((name) => /\.(jpe?g|png|webp)$/i.test(name))
      .map((name) => join(DATA_DIRECTORY, set, name)),
  );
  const nativeStart = readCpuSeconds('self', true);
  const { stdout } = spawnSync(NINESIGHT, ['read', '--json', ...paths], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const nativeSeconds = readCpuSeconds('self', true) - nativeStart;
  const nativeRecords = Map.groupBy(parseJsonLines(stdout), ({ source }) => source);

  await page.setInputFiles('#bench', paths);
  const browserStart = await measureRenderers(browser);
  const browserRecords = await page.evaluate(() =>
    Array.fromAsync(document.querySelector('#bench').files, async (file) => {
      const records = await window.reader.read(await window.decodePixels(file));
      return records.map(({ givens, entries, sure }) => ({ givens, entries, sure }));
    }),
  );
  const ratio =
    ((await measureRenderers(browser)).cpuSeconds - browserStart.cpuSeconds) / nativeSeconds;
  let matchCount = 0;
  for (const [index, path] of paths.entries()) {
    const [expected, actual] = [nativeRecords.get(path), browserRecords[index]];
    if (formatBoards(expected) === formatBoards(actual)) matchCount++;
    else
      console.log(
        `  ${path} differs: ${formatConfidence(expected)} in the program, ${formatConfidence(actual)} in the browser`,
      );
  }
  console.log(`app: the program's boards on ${matchCount} of ${paths.length} images`);
  console.log(
    `app: ${ratio.toFixed(2)} times its CPU time, decoding included; target 2.5: ${formatOutcome(ratio <= 2.5)}`,
  );
}

/**
 * Runs in the page, and returns the longest task in milliseconds. The grid moves, and periodically
 * leaves the frame, so that detection is measured as well as tracking.
 */
async function trackFrames(frameCount) {
  const image = await createImageBitmap(document.querySelector('#bench').files[0]);
  const context = new OffscreenCanvas(640, 480).getContext('2d', { willReadFrequently: true });
  let longestTaskMs = 0;
  const observer = new PerformanceObserver((tasks) => {
    longestTaskMs = Math.max(longestTaskMs, ...tasks.getEntries().map(({ duration }) => duration));
  });
  observer.observe({ type: 'longtask' });
  for (let frame = 0; frame < frameCount; frame++) {
    context.fillRect(0, 0, 640, 480);
    if (frame % 100 < 95) context.drawImage(image, 80 + 30 * Math.sin(frame / 7), 0, 480, 480);
    await window.reader.track(context.getImageData(0, 0, 640, 480));
  }
  observer.disconnect();
  return longestTaskMs;
}

async function measureTracking(browser, page) {
  await page.setInputFiles('#bench', NEWSPAPER_PATH);
  const megabytes = [];
  let longestTaskMs = 0;
  for (let quarter = 0; quarter < 4; quarter++) {
    longestTaskMs = Math.max(longestTaskMs, await page.evaluate(trackFrames, FRAME_COUNT / 4));
    for (const context of [page, ...page.workers()]) await context.evaluate('gc()');
    megabytes.push(Math.round((await measureRenderers(browser)).megabytes));
  }
  const isFlat = megabytes[3] <= 1.1 * megabytes[0];
  console.log(
    `app: ${megabytes.join(', ')} MB after each quarter of ${FRAME_COUNT} frames; flat: ${formatOutcome(isFlat)}`,
  );
  console.log(
    `app: the page's longest task meanwhile: ${longestTaskMs ? `${longestTaskMs} ms` : 'under 50 ms'}`,
  );
}

const gzippedBytes = measureGzippedBytes(APP_DIRECTORY);
console.log(
  `app: ${(gzippedBytes / 1e6).toFixed(2)} MB gzipped; target 3: ${formatOutcome(gzippedBytes <= 3e6)}`,
);

const [browser, host] = await Promise.all([
  launchChromium(false, ['--js-flags=--expose-gc']),
  serveDirectory(APP_DIRECTORY),
]);
try {
  const page = await browser.newPage();
  await page.goto(`${host.url}licences.txt`);
  await page.evaluate(async () => {
    const { loadPhoto } = await import('./photo.js');
    window.reader = await (await import('./ninesight.js')).createReader();
    window.decodePixels = async (file) => {
      const { canvas } = await loadPhoto(file);
      return canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    };
    document.body.append(
      Object.assign(document.createElement('input'), { id: 'bench', type: 'file', multiple: true }),
    );
  });
  await compareBoards(browser, page);
  await measureTracking(browser, page);
} finally {
  host.stop();
  await browser.close();
}
