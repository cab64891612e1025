// The WebAssembly module, in Node, must return the same records as the native program.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import {
  APP_DIRECTORY,
  NINESIGHT,
  PUZZLE,
  SOLUTION,
  formatJsonLines,
  loadVariantPuzzles,
} from './support.js';

const VARIANTS = [
  ...['4x4', '6x6', '8x8', '12x12', '16x16', 'diagonal', 'hyper', 'samurai'],
  ...['jigsaw', 'jigsaw-6x6', 'jigsaw-diagonal', 'killer', 'killer-6x6', 'killer-diagonal'],
];
const PUZZLES_PER_VARIANT = 3;
const VARIANT_TECHNIQUES = [
  ...['last cell of a cage', 'rule of 45', 'cage combinations', 'cage pointing', 'cage claiming'],
  ...['overlap', 'other grids'],
];

/** Each is a command and its options, as a job names them. */
const REQUESTS = [
  ['read', {}],
  ['read', { fix: 'r1c1=2:entry,r2c2=.,r3c3=123:notes' }],
  ['solve', {}],
  ['solve', { count: 50 }],
  ['solve', { rules: 'diagonal' }],
  ['solve', { grid: 2 }],
  ['check', {}],
  ['check', { style: 'reveal' }],
  ['validate', {}],
  ['rate', {}],
  ['explain', {}],
  ['hint', {}],
  ['hint', { level: 1 }],
  ['hint', { level: 2, skip: 3 }],
  ['hint', { level: 3, skip: 12, candidates: true }],
  ['hint', { fix: 'r1c1=2:entry' }],
];

const splitLines = (text) => text.split('\n').filter(Boolean);

/** Returns minimal puzzles, each with a technique that its explanation uses. */
function readClassicPuzzles() {
  const text = readFileSync(new URL('technique_puzzles.txt', import.meta.url), 'utf8');
  return splitLines(text).map((line) => ({ givens: line.slice(0, 81), technique: line.slice(82) }));
}

/** Returns `record` without its solution. With `hasEntries`, every fifth cell is filled from it. */
function createInputRecord({ solution, ...record }, hasEntries) {
  if (!hasEntries) return record;
  const entries = [...record.givens].map((given, cell) =>
    given === '.' && cell % 5 === 0 ? solution[cell] : '.',
  );
  return { ...record, entries: entries.join('') };
}

/** Returns the puzzles of each variant as JSON lines, in which every third one has some entries. */
function generateVariantInputs() {
  const formatPuzzle = (records, index) =>
    formatJsonLines(records.map((record) => createInputRecord(record, index % 3 === 2)));
  return Object.fromEntries(
    Object.entries(loadVariantPuzzles(VARIANTS, PUZZLES_PER_VARIANT)).map(([variant, puzzles]) => [
      variant,
      puzzles.map(formatPuzzle).join(''),
    ]),
  );
}

/** Returns classic boards that are invalid, complete, mistaken, malformed or in other symbols. */
function createEdgeCaseInput() {
  const index = PUZZLE.indexOf('.');
  const setCell = (board, digit) => board.slice(0, index) + digit + board.slice(index + 1);
  const emptyBoard = '.'.repeat(81);
  const digits = [...'123456789'];
  const formatRecord = (fields) => JSON.stringify({ size: 9, givens: PUZZLE, ...fields });
  return [
    ...digits.map((digit) => setCell(PUZZLE, digit)),
    ...digits.map((digit) => formatRecord({ entries: setCell(emptyBoard, digit) })),
    [...PUZZLE]
      .map((cell) =>
        cell === '.' ? '123......' : digits.map((digit) => (digit === cell ? digit : '.')).join(''),
      )
      .join(''),
    emptyBoard,
    PUZZLE.slice(0, 45).padEnd(81, '.'),
    SOLUTION,
    PUZZLE.slice(1),
    PUZZLE.replace(/\d/g, (digit) => [...'🍎🍐🍊🍋🍌🍉🍇🍓🍒'][digit - 1]),
    '',
  ].join('\n');
}

function runProgram(input, command, options) {
  const flags = Object.entries(options).flatMap(([name, value]) =>
    name === 'style' ? `--${value}` : value === true ? `--${name}` : [`--${name}`, String(value)],
  );
  const { stdout, error } = spawnSync(NINESIGHT, [command, '--json', '--any-size', ...flags, '-'], {
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  assert.ifError(error);
  return splitLines(stdout);
}

const { loadCore } = await import(pathToFileURL(join(APP_DIRECTORY, 'core.js')));
const core = await loadCore();
const classicPuzzles = readClassicPuzzles();
const inputs = {
  classic: [...new Set(classicPuzzles.map(({ givens }) => `${givens}\n`))].join(''),
  'edge cases': createEdgeCaseInput(),
  ...generateVariantInputs(),
};

describe('the WebAssembly module', () => {
  const techniques = new Set();

  for (const [command, options] of REQUESTS) {
    it(`matches the program on ${command} ${JSON.stringify(options)}`, () => {
      for (const [name, input] of Object.entries(inputs)) {
        const expected = runProgram(input, command, options);
        const actual = core.run({
          input,
          options: { command, 'any-size': true, source: '-', ...options },
        });
        assert.notEqual(expected.length, 0, `${name}: the program returned no record`);
        assert.equal(actual.length, expected.length, `${name}: the record count`);
        for (const [index, line] of expected.entries()) {
          const record = JSON.parse(line);
          assert.deepEqual(JSON.parse(actual[index]), record);
          assert.doesNotMatch(line, /\{(cell|digit|unit|number|text)s?\|?\}/);
          for (const { technique } of record.steps ?? []) techniques.add(technique);
        }
      }
    });
  }

  it('was compared on every listed technique', () => {
    const expected = [...classicPuzzles.map(({ technique }) => technique), ...VARIANT_TECHNIQUES];
    assert.deepEqual([...new Set(expected).difference(techniques)], []);
  });
});
