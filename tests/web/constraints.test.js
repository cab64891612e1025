// Thermos, arrows and the other listed constraints in the page: play, editing and exchange.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe } from 'node:test';
import { setUpSuite } from './suite.js';
import {
  BOOK_REQUEST,
  NEWSPAPER_PATH,
  NINESIGHT,
  PUZZLE,
  SOLUTION,
  createNewspaperPdf,
  formatJsonLines,
  parseCellName,
  startServer,
} from './support.js';

const createConstraint = (type, names, value) => ({ type, cells: names.split(' '), ...value });

/** One of each type. SOLUTION satisfies them. */
const CONSTRAINTS = [
  createConstraint('thermo', 'r2c1 r2c2 r2c3 r2c4'),
  createConstraint('arrow', 'r1c4 r2c5 r3c4'),
  createConstraint('white-dot', 'r1c1 r1c2'),
  createConstraint('black-dot', 'r4c2 r4c3'),
  createConstraint('bar', 'r5c5 r5c6'),
  createConstraint('x', 'r6c1 r6c2'),
  createConstraint('v', 'r7c8 r7c9'),
  createConstraint('greater', 'r8c1 r8c2'),
  createConstraint('odd', 'r9c2'),
  createConstraint('even', 'r9c1'),
  createConstraint('whisper', 'r5c2 r5c3 r6c3'),
  createConstraint('renban', 'r7c5 r7c6 r7c7'),
  createConstraint('palindrome', 'r8c3 r9c4 r9c5'),
  createConstraint('quadruple', 'r1c8 r1c9 r2c8 r2c9', { digits: [6, 7, 8, 9] }),
  { type: 'sandwich', line: 'c1', sum: 26 },
  createConstraint('little-killer', 'r1c7 r2c8 r3c9', { sum: 16 }),
];
const [THERMO, ARROW, WHITE_DOT] = CONSTRAINTS;
const RECORD = { size: 9, givens: PUZZLE, constraints: CONSTRAINTS };

const runProgram = (args, input) =>
  execFileSync(NINESIGHT, [...args, '-'], { input, encoding: 'utf8' }).trim();
const sortByType = (constraints) => constraints.toSorted((a, b) => a.type.localeCompare(b.type));

async function copyRecord(user) {
  await user.waitForIdle();
  await user.tap('Copy');
  return JSON.parse(await user.readClipboard());
}

/** Touches the board along `points`, in cells from the outer corner of r1c1. One point is a tap. */
async function touchBoard(page, ...points) {
  const box = await page.locator('#board').boundingBox();
  const session = await page.context().newCDPSession(page);
  for (const [index, [x, y]] of points.entries()) {
    const touchPoints = [{ x: box.x + (x * box.width) / 9, y: box.y + (y * box.height) / 9 }];
    await session.send('Input.dispatchTouchEvent', {
      type: index ? 'touchMove' : 'touchStart',
      touchPoints,
    });
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/**
 * Adds `fix` to the request that matches `url`, and makes `uncertain` doubtful in its first record.
 */
function mockRecognition(page, url, path, fix, uncertain) {
  return page.route(
    url,
    async (route) => {
      const response = await route.fetch({
        url: `${route.request().url()}&fix=${fix}`,
        postData: readFileSync(path),
      });
      const record = JSON.parse((await response.text()).split('\n')[0]);
      const doubtful = uncertain
        .flatMap(({ cells }) => cells)
        .filter((name) => PUZZLE[parseCellName(name)] === '.');
      const body = formatJsonLines([
        { ...record, sure: false, doubtful, doubtful_constraints: uncertain },
      ]);
      await route.fulfill({ response, body });
    },
    { times: 1 },
  );
}

describe('constraints', () => {
  const { addScenario } = setUpSuite(startServer);

  addScenario(
    'are played, stored and copied, and named in a conflict',
    'phone',
    async (user, page) => {
      const cages = [
        { sum: null, cells: ['r4c7', 'r4c8'] },
        { sum: 9, cells: ['r6c7', 'r7c9'] },
      ];
      await user.pasteText(formatJsonLines([{ ...RECORD, cages }]));
      await user.waitForText('one solution');
      assert.match(
        await user.getCellLabel(9),
        /a thermometer in r2c1 r2c2 r2c3 r2c4, a sandwich of 26/,
      );
      await user.checkView('constraints-dark');
      await user.selectCell(12);
      await user.tapAndWait('2');
      await user.waitForText(/The clues break a thermometer.*r2c4/s);
      assert.ok((await user.findCellsWithClass('conflict')).includes(12));
      await user.checkView('constraints-conflict');
      await user.tapAndWait('Undo');
      for (const name of ['Hint', 'Tell me more', 'Show the move']) await user.tapAndWait(name);
      await user.checkView('constraints-hint');
      await user.tapAndWait('Solve');
      await user.waitForStore();
      await page.reload();
      assert.equal(await user.getBoard(), SOLUTION);
      const copy = JSON.parse(
        runProgram(['read', '--json'], JSON.stringify(await copyRecord(user))),
      );
      assert.deepEqual(copy.constraints, CONSTRAINTS);
      assert.deepEqual(new Set(copy.cages), new Set(cages));
    },
    'dark',
  );

  addScenario('are added, retyped and removed by touch', 'small', async (user, page) => {
    const selectType = (type) => page.getByLabel('Type of constraint').selectOption(type);
    async function addValue(label, value) {
      await page.getByLabel(label, { exact: true }).fill(value);
      await page.keyboard.press('Enter');
    }
    await user.pasteText(PUZZLE);
    await user.tap('Kind');
    await user.checkView('constraints-kind');
    await user.tap('Thermos, arrows, dots…');
    await user.waitForText('Drag along it', '#constraint-help');
    await user.checkView('constraints-editor');
    await touchBoard(page, [3.5, 1.5], [2.5, 1.5], [0.5, 1.5]);
    await touchBoard(page, [1.5, 1.5]);
    await user.checkView('constraints-selected');
    await user.tap('Reverse');
    await user.tap('Add another');
    await selectType('renban');
    for (const point of [
      [3.5, 0.5],
      [4.5, 1.5],
      [3.5, 2.5],
    ])
      await touchBoard(page, point);
    await user.tap('Add');
    await touchBoard(page, [4.5, 1.5]);
    await selectType('arrow');
    await selectType('white-dot');
    await touchBoard(page, [0.95, 0.5]);
    await touchBoard(page, [5.5, 5.95]);
    await touchBoard(page, [5.5, 6]);
    await user.tap('Remove');
    await selectType('greater');
    await touchBoard(page, [0.5, 7.5], [1.5, 7.5]);
    await selectType('odd');
    await touchBoard(page, [1.5, 8.5]);
    await selectType('quadruple');
    await touchBoard(page, [7.9, 0.9]);
    await addValue('Digits', '9 876');
    await selectType('sandwich');
    await touchBoard(page, [0.5, 5.5], [0.5, 4.5]);
    await user.checkView('constraints-value');
    await addValue('Sum', '26');
    await user.waitForIdle();
    await selectType('little-killer');
    await touchBoard(page, [7.5, 1.5], [8.5, 2.5]);
    await addValue('Sum', '61');
    await user.waitForIdle();
    await touchBoard(page, [5.5, -0.5]);
    await addValue('Sum', '16');
    await user.tapAndWait('Done');
    await user.waitForText('one solution');
    await user.checkView('constraints-drawn');
    const types = [
      'thermo',
      'arrow',
      'white-dot',
      'greater',
      'odd',
      'quadruple',
      'sandwich',
      'little-killer',
    ];
    const { constraints, rules } = await copyRecord(user);
    assert.deepEqual(
      sortByType(constraints),
      sortByType(CONSTRAINTS.filter(({ type }) => types.includes(type))),
    );
    assert.ok(!rules.includes('renban'));
  });

  addScenario(
    'are edited with the keyboard, and rules are switched',
    'desktop',
    async (user, page) => {
      await user.pasteText(formatJsonLines([{ ...RECORD, constraints: [THERMO, WHITE_DOT] }]));
      await user.selectCell(9);
      await page.keyboard.press('l');
      await user.getCell(9).focus();
      for (const key of ['Enter', 'Delete', 'ArrowDown', 'Enter', 'ArrowRight', '5', 'Enter'])
        await page.keyboard.press(key);
      await user.checkView('constraints-desktop');
      await user.tap('Add');
      await user.tapAndWait('Done');
      assert.equal(await user.getBoard(), PUZZLE);
      await user.waitForText('The clues break a thermometer');
      for (let step = 0; step < 2; step++) await user.tapAndWait('Undo');

      await user.tap('Kind');
      await user.tap(page.getByText('More rules'));
      await user.tap(page.getByLabel('Anti-knight'));
      await user.checkView('constraints-switches');
      await user.tap('Apply');
      await user.waitForText(/knight.* twice/);
      await user.tap('Kind');
      await user.tap(page.getByLabel('Anti-knight'));
      await user.tap('Apply');
      await user.waitForText('one solution');
      assert.deepEqual((await copyRecord(user)).constraints, [THERMO, WHITE_DOT]);
    },
  );

  addScenario(
    'are drawn over the photo, where uncertain ones are reviewed',
    'phone',
    async (user, page) => {
      const fix =
        'r2c1-r2c4=thermo,r1c4-r2c5-r3c4=arrow,r1c1-r1c2=black-dot,c1=26:sandwich,r6c1-r6c2=x,r7c5-r7c7=renban,r1c8-r2c9=6789:quadruple';
      await mockRecognition(page, '**/solve?shapes=true', NEWSPAPER_PATH, fix, [
        ARROW,
        { ...WHITE_DOT, type: 'black-dot' },
      ]);
      await user.chooseFile(NEWSPAPER_PATH);
      await user.waitForText('2 places hard to read');
      assert.deepEqual(await user.findCellsWithClass('needs-review'), [0, 3]);
      await user.checkView('constraints-photo');
      await user.tap('Review');
      await user.waitForText('A black dot in r1c1 r1c2. It is hard to read', '#constraint-help');
      await user.checkView('constraints-review');
      await page.getByLabel('Type of constraint').selectOption('white-dot');
      await user.tapAndWait('Done');
      await user.waitForText('1 place hard to read');
      await user.tap('Review');
      await user.tapAndWait('That is right');

      // This point of the photo is in r5c5, which has a 6.
      await page.getByLabel('Type of constraint').selectOption('even');
      const { width, height } = await page.locator('#photo-canvas').boundingBox();
      await page.locator('#photo-canvas').tap({ position: { x: 0.47 * width, y: 0.49 * height } });
      await user.checkView('constraints-photo-edited');
      await user.tapAndWait('Done');
      assert.match(await user.getCellLabel(40), /an even cell/);
      await user.waitForText('one solution');
    },
  );

  addScenario(
    'become corrections in a book, which the program accepts',
    'desktop',
    async (user, page) => {
      const path = createNewspaperPdf('book.pdf');
      await mockRecognition(page, BOOK_REQUEST, path, 'r2c1-r2c4=renban,r1c1-r1c2=white-dot', [
        WHITE_DOT,
      ]);
      await user.chooseFile(path);
      await user.tap(page.getByRole('button', { name: 'Page 1, grid 1' }));
      await user.tap('Review');
      await user.tapAndWait('That is right');
      await user.getCell(10).click();
      await page.getByLabel('Type of constraint').selectOption('thermo');
      await user.tapAndWait('Done');
      await user.tap('Back');
      assert.equal(
        await user.downloadCorrections(),
        'page 1, grid 1: r2c1-r2c2-r2c3-r2c4=no-renban r1c1-r1c2=white-dot r2c1-r2c2-r2c3-r2c4=thermo ok\n',
      );
      await user.tap('Check again');
      await user.waitForText(/Thermo kropki.*One solution/s, '#book-grids');
    },
  );

  addScenario('may have regions in several pieces', 'desktop', async (user) => {
    // These are the boxes, but r1c1 and r9c6, which have the same digit, exchange theirs.
    const boxes = [...SOLUTION].map(
      (_, cell) => 'abcdefghi'[3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3)],
    );
    const regions = boxes.with(0, boxes[77]).with(77, boxes[0]).join('');
    await user.pasteText(formatJsonLines([{ size: 9, givens: `.${SOLUTION.slice(1)}`, regions }]));
    await user.tapAndWait('Hint');
    await user.waitForText('Look at');
  });

  addScenario('merge between tabs', 'desktop', async (user, page) => {
    const merged = await page.evaluate(
      async ([base, first, second]) => {
        const [{ Puzzle }, { createEmptyRecord }] = await Promise.all([
          import('./puzzle.js'),
          import('./records.js'),
        ]);
        const [local, stored] = [0, 1].map(
          () => new Puzzle({ ...createEmptyRecord(), rules: ['thermo'], constraints: [base] }),
        );
        const saved = local.serialize();
        local.applyEdit({
          spec: { ...local.spec, rules: ['thermo', 'arrow'], constraints: [base, first] },
        });
        stored.applyEdit({ spec: { ...stored.spec, rules: ['kropki'], constraints: [second] } });
        local.mergeStored(saved, stored.serialize());
        return [local.spec.rules, local.spec.constraints];
      },
      [THERMO, ARROW, WHITE_DOT],
    );
    assert.deepEqual(merged, [
      ['kropki', 'arrow'],
      [WHITE_DOT, ARROW],
    ]);
  });

  addScenario('go to SudokuPad, and come from its links', 'small', async (user, page) => {
    const record = { ...RECORD, constraints: [THERMO, ARROW, WHITE_DOT] };
    await user.pasteText(runProgram(['read', '--format', 'fpuzzles'], JSON.stringify(record)));
    await user.waitForText('Thermo arrow kropki');
    await user.selectCell(0);
    await user.tapAndWait(SOLUTION[0]);
    await user.tap('Open in SudokuPad');
    const link = await page.getByRole('link', { name: 'Open SudokuPad' }).getAttribute('href');
    assert.match(link, /^https:\/\/sudokupad\.app\/fpuzzles/);
    await user.checkView('constraints-link');
    await user.tap('Cancel');
    await user.tap('New');
    await user.pasteText(link);
    await user.waitForText(/Thermo arrow kropki.* 1 entry/);

    await user.transferData('paste', 'https://sudokupad.app/abcd123456');
    await user.waitForText(/short/i, '#error-text');
    await user.transferData(
      'paste',
      JSON.stringify({ ...record, constraints: [{ ...THERMO, type: 'clone' }] }),
    );
    await user.waitForText('clone', '#error-text');
  });
});
