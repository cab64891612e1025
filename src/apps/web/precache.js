// Generates the static app's service worker from its template and the hashes of the app's files.
import { hash } from 'node:crypto';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const WORKER_NAME = 'service_worker.js';

/**
 * @param {string} appDirectory with every other file in its final form
 * @returns {string} the version, which changes with any file
 */
export function writeServiceWorker(appDirectory) {
  const entries = globSync('**/*.*', { cwd: appDirectory })
    .filter((name) => name !== WORKER_NAME)
    .sort()
    .map((name) => [
      name === 'index.html' ? './' : name,
      `sha256-${hash('sha256', readFileSync(join(appDirectory, name)), 'base64')}`,
    ]);
  const template = readFileSync(new URL(`static/${WORKER_NAME}`, import.meta.url), 'utf8');
  const source = template.replace('/* @FILE_HASHES@ */', () => JSON.stringify(entries));
  const version = hash('sha256', source).slice(0, 16);
  writeFileSync(join(appDirectory, WORKER_NAME), source.replace('@VERSION@', version));
  return version;
}
