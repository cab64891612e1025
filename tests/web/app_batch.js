#!/usr/bin/env node
// Does `ninesight batch FILE... -o DIRECTORY` with the static app in Chromium, so that
// tests/accuracy/score_books.py can score the app. It writes results.jsonl and findings.jsonl.
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launchChromium } from '../../samples/autofill/browser.js';
import { APP_DIRECTORY, serveDirectory } from './support.js';
import { visitPage } from './user.js';

const BOOK_TIMEOUT_MS = 3_600_000;

const { values, positionals } = parseArgs({
  options: { output: { type: 'string', short: 'o' } },
  allowPositionals: true,
});
const [browser, host] = await Promise.all([launchChromium(), serveDirectory(APP_DIRECTORY)]);
try {
  await visitPage(
    browser,
    host.url,
    'desktop',
    async (user) => {
      await user.chooseFile(positionals.slice(1));
      console.log(await user.waitForBook(/./, BOOK_TIMEOUT_MS));
      mkdirSync(values.output, { recursive: true });
      for (const [name, label] of [
        ['results.jsonl', 'The records'],
        ['findings.jsonl', 'The findings'],
      ]) {
        copyFileSync((await user.downloadOutput(label)).path, join(values.output, name));
      }
    },
    { serviceWorkers: 'block' },
  );
} finally {
  host.stop();
  await browser.close();
}
