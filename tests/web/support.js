// Paths, sample puzzles, fixtures and servers for the JavaScript tests.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const TIMEOUT_MS = Number(process.env.TIMEOUT_MS ?? 120_000);
const POLL_INTERVAL_MS = 200;

export const ROOT = join(import.meta.dirname, '../..');
export const NINESIGHT = process.env.NINESIGHT ?? join(ROOT, 'build/ninesight');
export const APP_DIRECTORY = join(ROOT, 'build/app');
export const NEWSPAPER_PATH = join(ROOT, 'samples/newspaper.jpg');
export const PENCIL_PATH = join(ROOT, 'samples/pencil.jpg');
/** The givens of the image at NEWSPAPER_PATH. */
export const PUZZLE = readSampleLabel('newspaper.jpg').givens;
export const SOLUTION = solveLine(PUZZLE);
export const FIRST_GIVEN_CELL = PUZZLE.search(/\d/);
/** Matches the URL with which the page has the server proofread a book. */
export const BOOK_REQUEST = /solve\?.*findings=true/;
/** Exceeds the page's double-tap interval. */
export const MIN_TAP_INTERVAL_MS = 400;

export const TEMP_DIRECTORY = mkdtempSync(join(tmpdir(), 'ninesight-web-'));
// The retries outlast a browser that is still writing its profile.
process.on('exit', () => rmSync(TEMP_DIRECTORY, { recursive: true, force: true, maxRetries: 10 }));

/** Returns the label of the first grid in the image `sampleName` of samples/. */
export function readSampleLabel(sampleName) {
  const labels = parseJsonLines(readFileSync(join(ROOT, 'samples/labels.jsonl'), 'utf8'));
  return labels.find(({ file }) => file === sampleName).grids[0];
}

export function parseJsonLines(text) {
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export const formatJsonLines = (records) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Converts a name such as "r3c4" to the cell's index in a 9 x 9 board. */
export const parseCellName = (name) => 9 * (Number(name[1]) - 1) + Number(name[3]) - 1;

/** Runs `command` with --json on `source`, and returns its records. `input` is its stdin. */
export const getRecords = (command, source, input) =>
  parseJsonLines(execFileSync(NINESIGHT, [command, '--json', source], { input, encoding: 'utf8' }));

export function solveLine(line) {
  return execFileSync(NINESIGHT, ['solve', '--line', line], { encoding: 'utf8' }).trim();
}

/** Returns a line for each board that the program reads in the file at `path`. */
export function readBoards(path) {
  return spawnSync(NINESIGHT, ['read', path], { encoding: 'utf8' }).stdout.trim().split('\n');
}

/** Polls the async function `predicate` until it resolves to a truthy value, and returns that. */
export async function waitUntil(description, predicate) {
  let cause;
  for (
    const deadline = Date.now() + TIMEOUT_MS;
    Date.now() < deadline;
    await sleep(POLL_INTERVAL_MS)
  ) {
    const result = await predicate().catch((error) => void (cause = error));
    if (result) return result;
  }
  throw new Error(`timed out after ${TIMEOUT_MS} ms waiting for ${description}`, { cause });
}

/** Runs Python `code` with `json`, `sys`, `Image` and `scenes`, and parses its output as JSON. */
export function runPython(code, ...args) {
  const script = `import json, sys\nfrom PIL import Image\nfrom models import scenes\n${code}`;
  const python = process.env.PYTHON ?? '/usr/bin/python3';
  const stdout = execFileSync(python, ['-c', script, ...args], { cwd: ROOT, encoding: 'utf8' });
  return stdout && JSON.parse(stdout);
}

/** Runs Python `code` that writes a temporary file to its variable `path`. */
export function createFile(name, code) {
  const path = join(TEMP_DIRECTORY, name);
  return { path, output: runPython(`path = sys.argv[1]\n${code}`, path) };
}

/** Writes a PDF whose only page is the image at NEWSPAPER_PATH, and returns its path. */
export const createNewspaperPdf = (name) =>
  createFile(name, 'Image.open("samples/newspaper.jpg").save(path, resolution=150)').path;

/** Writes the bytes that the Python `code` assigns to `pdf`, with the generators of tests/e2e. */
export const createPdf = (name, code) =>
  createFile(
    name,
    `sys.path.insert(0, "tests/e2e")
from batch_harness import add_captions
from boards import *
from book_generator import *
${code}
open(path, "wb").write(pdf)`,
  ).path;

/** Returns the records of `count` puzzles of each variant, as `result[variant][puzzle][part]`. */
export function loadVariantPuzzles(variants, count = 1) {
  return runPython(`sys.path.insert(0, "tests/e2e")
from variant_records import load_records
print(json.dumps({variant: [load_records(variant, index) for index in range(${count})]
                  for variant in ${JSON.stringify(variants)}}))`);
}

/** Starts `ninesight serve` on a free port. */
export async function startServer(...options) {
  const server = spawn(NINESIGHT, ['serve', '--port', '0', ...options], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const stop = () => server.kill();
  process.on('exit', stop);
  const [line] = await once(server.stdout, 'data');
  return { url: String(line).trim(), stop };
}

const MIME_TYPES = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.txt': 'text/plain',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
};

/** Serves `directory` under a URL prefix, with a cache lifetime of one year. */
export async function serveDirectory(directory) {
  const prefix = '/games/sudoku/';
  const server = createServer(async ({ url }, response) => {
    const name = url.replace(/\?.*/, '').slice(prefix.length) || 'index.html';
    const body =
      url.startsWith(prefix) && (await readFile(join(directory, name)).catch(() => null));
    response.writeHead(body ? 200 : 404, {
      'Content-Type': MIME_TYPES[extname(name)] ?? 'application/octet-stream',
      'Cache-Control': 'max-age=31536000',
    });
    response.end(body || '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, stop };
}
