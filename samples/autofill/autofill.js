#!/usr/bin/env node
// Opens a page in Chromium and fills in its Sudoku.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { launchChromium } from './browser.js';
import { EXIT, fill } from './fill.js';

const USAGE = `usage: node autofill.js [--show] [--scale RATIO] [--screenshot FILE] URL
  --show        work in a visible window, and leave it open
  --scale       the device pixel ratio (default: 2)
  --screenshot  save an image of the page at the end`;

const VIEWPORT = { width: 1280, height: 1000 };

/** Returns the command line's options, or null if it is invalid. */
function parseOptions() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        show: { type: 'boolean' },
        scale: { type: 'string' },
        screenshot: { type: 'string' },
      },
    });
    const scale = Number(values.scale ?? 2);
    if (positionals.length !== 1 || !(scale > 0)) return null;
    const [target] = positionals;
    return { ...values, scale, url: existsSync(target) ? pathToFileURL(target).href : target };
  } catch {
    return null;
  }
}

async function main() {
  const options = parseOptions();
  if (!options) {
    console.error(USAGE);
    return EXIT.usage;
  }
  const browser = await launchChromium(options.show);
  try {
    const page = await browser.newPage({ viewport: VIEWPORT, deviceScaleFactor: options.scale });
    await page.goto(options.url);
    const { status, message } = await fill(page);
    (status === EXIT.done ? console.log : console.error)(message);
    if (options.screenshot) await page.screenshot({ path: options.screenshot });
    if (options.show) await page.waitForEvent('close', { timeout: 0 });
    return status;
  } finally {
    await browser.close();
  }
}

process.exitCode = await main().catch((error) => {
  console.error(`autofill: ${error.message}`);
  return EXIT.trouble;
});
