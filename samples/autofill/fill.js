// Fills in the Sudoku on a page, using only screenshots, scrolling, clicks and key presses.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** @import { Page } from 'playwright-core' */

/**
 * The fields of ninesight's record that this script uses.
 * @typedef {object} Grid
 * @property {string} status
 * @property {string} solution
 * @property {boolean} sure
 * @property {boolean} minor
 * @property {string[]} doubtful
 * @property {[number, number][]} corners
 * @property {{digit: number, centre: [number, number]}[]} cells
 */

/** The exit statuses, which equal those of ninesight. README.md lists their meanings. */
export const EXIT = { done: 0, no: 1, usage: 2, unsure: 3, trouble: 4 };

const BUILD_PATH = fileURLToPath(new URL('../../build/ninesight', import.meta.url));
const NINESIGHT = process.env.NINESIGHT ?? (existsSync(BUILD_PATH) ? BUILD_PATH : 'ninesight');
// Scrolling by a quarter of the viewport shows any grid of up to three quarters of its height in full.
const SCROLL_STEP = 0.25;
const MAX_SCROLLS = 60;
const EDGE_TOLERANCE_PIXELS = 4;
const RENDER_DELAY_MS = 200;

/** @param {Grid} grid */
const findEmptyCells = (grid) => [...grid.cells.keys()].filter((cell) => !grid.cells[cell].digit);

/** @param {number} cell */
const formatCellName = (cell) => `r${Math.floor(cell / 9) + 1}c${(cell % 9) + 1}`;

/**
 * Takes a screenshot, and returns it with its fully visible grids. Cell centers are in CSS pixels.
 * @param {Page} page
 */
async function readViewport(page) {
  await page.waitForTimeout(RENDER_DELAY_MS);
  const screenshot = await page.screenshot();
  const result = spawnSync(NINESIGHT, ['solve', '--json', '-'], {
    input: screenshot,
    encoding: 'utf8',
  });
  if (result.error)
    throw new Error(`cannot run ${NINESIGHT}: build it, or set NINESIGHT to its path`);
  if (result.status === EXIT.trouble || !result.stdout) throw new Error(result.stderr.trim());
  /** @type {Grid[]} */
  const records = result.stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const grids = records.filter((record) => record.cells && !record.minor);
  const [pixelRatio, height] = await page.evaluate(() => [devicePixelRatio, innerHeight]);
  for (const cell of grids.flatMap(({ cells }) => cells)) {
    cell.centre = [cell.centre[0] / pixelRatio, cell.centre[1] / pixelRatio];
  }
  // ninesight can read a row that is half outside the viewport, but a click could miss it.
  /** @param {Grid} grid */
  const isInView = ({ corners }) =>
    corners.every(([, y]) => y / pixelRatio < height + EDGE_TOLERANCE_PIXELS);
  return { screenshot, grids: grids.filter(isInView) };
}

/**
 * Scrolls down until an unfinished puzzle is read confidently and has one solution. If none is, this
 * returns the last other unfinished puzzle, or undefined.
 * @param {Page} page
 */
async function findPuzzle(page) {
  const [width, height] = await page.evaluate(() => [innerWidth, innerHeight]);
  await page.mouse.move(width / 2, 1);
  let fallbackPuzzle, previousScreenshot;
  for (let scrollCount = 0; scrollCount < MAX_SCROLLS; scrollCount++) {
    const { screenshot, grids } = await readViewport(page);
    const puzzle = grids.find((grid) => findEmptyCells(grid).length);
    if (puzzle?.sure && puzzle.status === 'solved') return puzzle;
    fallbackPuzzle = puzzle ?? fallbackPuzzle;
    if (previousScreenshot?.equals(screenshot)) break;
    previousScreenshot = screenshot;
    await page.mouse.move(width / 2, height / 2);
    await page.mouse.wheel(0, height * SCROLL_STEP);
  }
  return fallbackPuzzle;
}

/**
 * @param {Page} page
 * @param {Grid} puzzle
 */
async function typeSolution(page, puzzle) {
  const scrollPosition = await page.evaluate(() => [scrollX, scrollY]);
  for (const cell of findEmptyCells(puzzle)) {
    await page.mouse.click(...puzzle.cells[cell].centre);
    await page.keyboard.press(puzzle.solution[cell]);
    // Focus can make a page scroll, which would offset every later click.
    await page.evaluate(
      ([left, top]) => scrollTo({ left, top, behavior: 'instant' }),
      scrollPosition,
    );
  }
}

/**
 * Reads the page again, and returns the cells that are uncertain or differ from the solution.
 * @param {Page} page
 * @param {Grid} puzzle
 */
async function findUnconfirmedCells(page, { solution }) {
  const cells = [...solution].map((_, cell) => cell);
  const { grids } = await readViewport(page);
  const mismatchesByGrid = grids.map((grid) =>
    cells.filter(
      (cell) =>
        grid.cells[cell].digit !== Number(solution[cell]) ||
        grid.doubtful.includes(formatCellName(cell)),
    ),
  );
  return mismatchesByGrid.reduce((best, next) => (next.length < best.length ? next : best), cells);
}

/**
 * Finds a puzzle on `page`, types its solution, and verifies it. `status` is a value of EXIT.
 * @param {Page} page
 * @returns {Promise<{status: number, message: string}>}
 */
export async function fill(page) {
  const puzzle = await findPuzzle(page);
  if (!puzzle)
    return { status: EXIT.unsure, message: 'typed nothing: no unfinished grid was found' };
  if (!puzzle.sure) {
    return {
      status: EXIT.unsure,
      message: `typed nothing: unsure of ${puzzle.doubtful.join(', ')}`,
    };
  }
  if (puzzle.status !== 'solved') {
    return { status: EXIT.no, message: `typed nothing: the puzzle's status is ${puzzle.status}` };
  }
  await typeSolution(page, puzzle);
  const summary = `typed ${findEmptyCells(puzzle).length} digits`;
  const unconfirmedNames = (await findUnconfirmedCells(page, puzzle)).map(formatCellName);
  if (!unconfirmedNames.length)
    return { status: EXIT.done, message: `${summary}; the page shows the solution` };
  return {
    status: EXIT.no,
    message: `${summary}, but cannot see the solution in ${unconfirmedNames.join(', ')}`,
  };
}
