// Books in the static app in Chromium, compared with the outputs of `ninesight batch`.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, it } from 'node:test';
import { measureRenderers } from './measure.js';
import { setUpSuite } from './suite.js';
import {
  APP_DIRECTORY,
  NEWSPAPER_PATH,
  NINESIGHT,
  PENCIL_PATH,
  TEMP_DIRECTORY,
  TIMEOUT_MS,
  createPdf,
  parseJsonLines,
  readBoards,
  serveDirectory,
  waitUntil,
} from './support.js';
import { visitPage, waitForController } from './user.js';

const LONG_BOOK_PAGE_COUNT = 200;
/** The pixels of the pages in between would take 500 MB. */
const MAX_MEMORY_GROWTH_MEGABYTES = 100;

/** Python code that defines `faulty_pages`: the content streams of a book with four faults. */
const FAULTY_PAGES = `
puzzles, solutions = zip(*generate_puzzles(5, seed=5))
misprinted = [add_conflict(puzzles[0]), puzzles[1], replace_cell(puzzles[2], 40, "B"), puzzles[3]]
faulty_pages = [
    draw_page(add_captions("No.", 1, misprinted)),
    draw_page([("No. 5", puzzles[1]), ("No. 6", puzzles[4])], positions=[(30, 540), (330, 540)]),
    draw_page(add_captions("Solution", 1, [solutions[0], solutions[1], solutions[2], swap_first_cells(solutions[3])])),
]`;

const readText = (path) => readFileSync(path, 'utf8');

/** Runs `batch` on the files in TEMP_DIRECTORY at `paths`, and returns its output directory. */
function runBatch(paths, ...options) {
  const directory = mkdtempSync(join(TEMP_DIRECTORY, 'batch-'));
  const names = paths.map((path) => basename(path));
  spawnSync(NINESIGHT, ['batch', ...names, '-o', directory, ...options], { cwd: TEMP_DIRECTORY });
  return directory;
}

/** Asserts that the app's findings are those in `directory`, and returns their types. */
async function assertSameFindings(user, directory) {
  const findings = parseJsonLines(readText((await user.downloadOutput('The findings')).path));
  assert.deepEqual(findings, parseJsonLines(readText(join(directory, 'findings.jsonl'))));
  return findings.map(({ finding }) => finding);
}

/** Asserts that Poppler renders the two PDFs alike. */
function assertSameRendering(actualPath, expectedPath) {
  const [actual, expected] = [actualPath, expectedPath].map((path) =>
    execFileSync('pdftoppm', ['-q', '-gray', '-r', '72', path], {
      maxBuffer: Infinity,
    }),
  );
  assert.equal(actual.length, expected.length);
  const differenceCount = actual.filter(
    (level, index) => Math.abs(level - expected[index]) > 128,
  ).length;
  assert.ok(differenceCount < 20, `${differenceCount} pixels differ`);
}

describe('a book in the static app', () => {
  const suite = setUpSuite(() => serveDirectory(APP_DIRECTORY), { serviceWorkers: 'block' });
  const { addScenario } = suite;

  addScenario(
    'gives the outputs of batch for a digital PDF, with corrections',
    'small',
    async (user, page) => {
      const path = createPdf(
        'digital.pdf',
        `${FAULTY_PAGES}\npdf = build_pdf([*faulty_pages, None])`,
      );
      await user.chooseFile(path);
      await user.waitForBook(/on 4 pages.*Not everything was checked/);
      await user.checkView('app-book');
      const directory = runBatch([path]);
      await assertSameFindings(user, directory);
      await user.getBookTile(/Clues break a rule/).waitFor();
      await user.waitForText(/Page 4.*Not read/, '#book-grids');

      const report = await user.downloadFile('Report');
      assert.equal(report.name, 'digital-report.html');
      const listHeadings = (reportPath) =>
        readText(reportPath)
          .replace(/<\/?a\b.*?>/g, '')
          .match(/<h[123].*?<\/h/g);
      assert.deepEqual(listHeadings(report.path), listHeadings(join(directory, 'report.html')));
      assert.match(readText(report.path), /src="data:image\/jpeg;base64,/);
      assert.doesNotMatch(readText(report.path), /src="(crop:|")/);

      await user.tap(user.getBookTile(/No\. 3.*Invalid symbol/));
      await user.waitForText(/No\. 3 · Page 1, grid 3/, '#book-heading');
      await user.checkView('app-book-grid');
      await user.selectCell(40);
      await user.tapAndWait('8');
      await user.tap('Back');
      await user.tap('Ignore pages');
      await page.getByLabel('Pages with examples').fill('2, 4-');
      await user.checkView('app-book-ignore');
      await user.tap('Apply');
      await user.getBookTile(/No\. 5.*Ignored/).waitFor();
      const corrections = await user.downloadFile('Download corrections');
      assert.match(
        readText(corrections.path),
        /^page 1, grid 3: r5c5=8:clue.*\npages 2,4-: ignore\n$/,
      );
      const correctedDirectory = runBatch([path], '--corrections', corrections.path);
      await assertSameFindings(user, correctedDirectory);
      const solved = await user.downloadFile('Solved book');
      assert.equal(solved.name, 'digital-solved.pdf');
      assertSameRendering(solved.path, join(correctedDirectory, 'solved/digital.pdf'));
      assert.ok(readText(solved.path).includes('First puzzles'), 'the bookmark is kept');
    },
  );

  it('gives the findings of batch for a scan, offline once any book has been opened', async () => {
    const path = createPdf(
      'scan.pdf',
      `${FAULTY_PAGES}
scans = [render_page(build_pdf(faulty_pages), number, 220).convert("L") for number in (1, 2, 3)]
pdf = encode_image(scans[0], "PDF", save_all=True, append_images=scans[1:], resolution=220)`,
    );
    const privateHost = await serveDirectory(APP_DIRECTORY);
    await visitPage(suite.browser, privateHost.url, 'phone', async (user, page) => {
      const countBookFiles = () =>
        page.evaluate(async () => {
          const requests = await (await caches.open((await caches.keys())[0])).keys();
          return requests.filter(({ url }) => url.includes('/books/')).length;
        });
      await waitForController(page);
      assert.equal(await countBookFiles(), 0);
      await user.chooseFile(createPdf('blank.pdf', 'pdf = build_pdf([""])'));
      await user.waitForBook('0 grids on 1 page');
      const { length } = readdirSync(join(APP_DIRECTORY, 'books'));
      await waitUntil('the files for books', async () => (await countBookFiles()) === length);
      privateHost.stop();
      await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');

      await page.goto(privateHost.url);
      await user.chooseFile(path);
      await user.waitForBook('on 3 pages');
      const directory = runBatch([path]);
      const types = await assertSameFindings(user, directory);
      const table = readText((await user.downloadOutput('All grids')).path);
      assert.equal(table, readText(join(directory, 'results.csv')));
      for (const type of ['conflict', 'cut-off', 'wrong-answer'])
        assert.ok(types.includes(type), type);
      assert.equal((await user.downloadFile('Solved book')).name, 'scan-solved.pdf');
    }).finally(privateHost.stop);
  });

  addScenario('marks a stack of photos', 'phone', async (user) => {
    const paths = ['sheet2.jpg', 'sheet10.jpg', 'sheet11.jpg'].map((name) =>
      join(TEMP_DIRECTORY, name),
    );
    copyFileSync(PENCIL_PATH, paths[0]);
    copyFileSync(NEWSPAPER_PATH, paths[1]);
    writeFileSync(paths[2], readFileSync(PENCIL_PATH).subarray(0, 20));
    await user.chooseFile(paths.toReversed());
    await user.waitForBook('2 grids on 3 pages');
    await user.tap('Mark sheets');
    await user.waitForBook('3 sheets: 1 with mistakes, 1 blank, 1 unreadable');
    await user
      .getBookTile(/sheet2\.jpg.*With mistakes40 of 54 right, 1 wrong, 13 emptyWrong: r9c8\.$/)
      .waitFor();
    await user.checkView('app-stack');
    const listRows = (path) => readText(path).split('\n').slice(0, 3);
    assert.deepEqual(
      listRows((await user.downloadOutput('The marks')).path),
      listRows(join(runBatch(paths, '--check'), 'marks.csv')),
    );
    const marked = await user.downloadFile('Marked sheets');
    assert.match(execFileSync('pdfinfo', [marked.path], { encoding: 'utf8' }), /Pages: +2\n/);

    await user.tap(user.getBookTile(/sheet10\.jpg.*Blank/));
    await user.waitForText('sheet10.jpg · Grid 1', '#book-heading');
    await user.selectCell(readBoards(NEWSPAPER_PATH)[0].search(/\d/));
    await user.tapAndWait('Erase');
    await user.tap('Back');
    const corrections = await user.downloadFile('Download corrections');
    assert.match(readText(corrections.path), /^sheet10\.jpg, page 1, grid 1: r1c\d=/);
  });

  addScenario(
    'keeps the encryption of a rotated form, and removes its signature',
    'desktop',
    async (user, page) => {
      const path = createPdf(
        'locked.pdf',
        `from pdf_forms import EMPTY_CELLS, SOLUTION, create_form, create_text_fields
values = {cell: SOLUTION[cell] if cell % 2 else "" for cell in EMPTY_CELLS[:20]}
widgets = create_text_fields(values)
signature = "<< /Subtype /Widget /FT /Sig /T (s) /V << /Type /Sig >> /Rect [0 0 9 9] >>"
open(path, "wb").write(create_form([*widgets, signature], page_keys="/Rotate 90 /CropBox [10 300 260 590]"))
pdf = encrypt_pdf(path, "sésame")`,
      );
      await user.chooseFile(path);
      await page.getByLabel('Enter its password').fill('wrong');
      await user.tap('Open');
      await user.waitForText('not the password', '#password-error');
      await page.getByLabel('Enter its password').fill('sésame');
      await user.tap('Open');
      await user.waitForBook('1 grid on 1 page');
      const [record] = parseJsonLines(readText((await user.downloadOutput('The records')).path));
      const [expected] = parseJsonLines(
        readText(join(runBatch([path], '--password', 'sésame'), 'results.jsonl')),
      );
      assert.deepEqual([record.givens, record.entries], [expected.givens, expected.entries]);

      const solved = await user.downloadFile('Solved book');
      await user.waitForText('no digital signature', '#toast');
      const runQpdf = (...options) =>
        spawnSync('qpdf', [...options, solved.path], { encoding: 'utf8' });
      assert.equal(runQpdf('--requires-password').status, 0);
      assert.match(runQpdf('--password=owner', '--show-encryption').stdout, /is owner password/);
      assert.doesNotMatch(runQpdf('--password=sésame', '--json').stdout, /"\/Sig"/);
      const imagePath = join(TEMP_DIRECTORY, 'locked');
      execFileSync('pdftoppm', [
        '-png',
        '-singlefile',
        '-cropbox',
        '-upw',
        'sésame',
        solved.path,
        imagePath,
      ]);
      assert.deepEqual(readBoards(`${imagePath}.png`), [expected.solution]);
    },
  );

  addScenario(
    'can be stopped, and completes 200 pages in flat memory',
    'desktop',
    async (user, page) => {
      // The pages are narrow, so that they have few pixels.
      const path = createPdf(
        'long.pdf',
        `from random import Random
[(puzzle, _)] = generate_puzzles(1)
pages = [[(f"No. {number}", permute_puzzle(puzzle, Random(number)))] for number in range(1, ${LONG_BOOK_PAGE_COUNT + 1})]
pdf = build_pdf_book(pages, "/CropBox [10 0 220 595]")`,
      );
      await user.chooseFile(path);
      await user.waitForText(/Page [3-9]\d of 200/, '#book-summary');
      const initialMegabytes = (await measureRenderers(suite.browser)).megabytes;
      await user.tap('Stop');
      await user.waitForBook('before reading stopped');
      await user.tap('Check again');
      await user.waitForBook('200 grids on 200 pages', 5 * TIMEOUT_MS);
      const growth = (await measureRenderers(suite.browser)).megabytes - initialMegabytes;
      assert.ok(growth < MAX_MEMORY_GROWTH_MEGABYTES, `the memory grew by ${growth} MB`);
      await page.getByLabel('Filter').fill('No. 200');
      await user.getBookTile('Page 200, grid 1').waitFor();
    },
  );
});
