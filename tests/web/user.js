// Drives the page in Chromium. Screenshots go to build/screenshots/.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import axe from 'axe-core';
import { MIN_TAP_INTERVAL_MS, ROOT, TIMEOUT_MS } from './support.js';

const DEVICES = {
  phone: {
    viewport: { width: 360, height: 640 },
    deviceScaleFactor: 2,
    isMobile: true,
    hasTouch: true,
  },
  small: {
    viewport: { width: 320, height: 568 },
    deviceScaleFactor: 2,
    isMobile: true,
    hasTouch: true,
  },
  landscape: { viewport: { width: 640, height: 360 }, isMobile: true, hasTouch: true },
  tablet: { viewport: { width: 820, height: 1100 }, hasTouch: true },
  desktop: { viewport: { width: 1366, height: 768 } },
};

/** A page object with the actions and observations of a user. */
class User {
  #lastTap;

  constructor(page) {
    this.page = page;
  }

  getCell(index) {
    return this.page.locator('[role=gridcell]').nth(index);
  }

  getButton(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Returns the button of a book's list that contains `text`. */
  getBookTile(text) {
    return this.page.locator('#book-grids button').filter({ hasText: text });
  }

  /** Waits until a puzzle is displayed, and no request is pending. */
  waitForIdle() {
    return this.page
      .locator(
        'body:not(:has(#progress-dialog[open])) #puzzle:not([hidden]) #board[aria-busy="false"]',
      )
      .waitFor({ state: 'attached' });
  }

  /** Taps `target`, a button's name or a locator, after a delay if it would be a double tap. */
  async tap(target) {
    const control = typeof target === 'string' ? this.getButton(target) : target;
    await control.waitFor(); // the elements of a hidden screen are replaced before it is shown
    await control.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await control.boundingBox();
    const lastTap = this.#lastTap;
    if (
      lastTap &&
      lastTap.x >= x &&
      lastTap.x <= x + width &&
      lastTap.y >= y &&
      lastTap.y <= y + height
    ) {
      await sleep(Math.max(0, lastTap.time + MIN_TAP_INTERVAL_MS - Date.now()));
    }
    await control.click();
    this.#lastTap = { x: x + width / 2, y: y + height / 2, time: Date.now() };
  }

  /** Switches from the photo to the board if necessary, and taps `cell`. */
  async selectCell(cell) {
    if (!(await this.getCell(cell).isVisible())) await this.tap('Board');
    await this.tap(this.getCell(cell));
  }

  async pasteText(text) {
    await this.transferData('paste', text);
    await this.waitForIdle();
  }

  /** Waits for the page's pending writes, and returns the number of stored games. */
  waitForStore() {
    return this.page.evaluate(async () => (await (await import('./store.js')).listGames()).length);
  }

  /** Opens the current URL in another tab, which shares the store, and returns its User. */
  async openTab() {
    const page = await this.page.context().newPage();
    await page.goto(this.page.url());
    return new User(page);
  }

  getCellLabel(cell) {
    return this.getCell(cell).getAttribute('aria-label');
  }

  getFocusedLabel() {
    return this.page.locator(':focus').getAttribute('aria-label');
  }

  readClipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async chooseFile(file, button = 'Choose a file') {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.tap(button)]);
    await chooser.setFiles(file);
  }

  async tapAndWait(name) {
    await this.tap(name);
    await this.waitForIdle();
  }

  /** Returns the displayed symbols, with "." for an empty cell. */
  async getBoard() {
    await this.waitForIdle();
    return this.page
      .locator('[role=gridcell]')
      .evaluateAll((cells) => cells.map((cell) => cell.firstChild?.nodeValue || '.').join(''));
  }

  findCellsWithClass(className) {
    return this.page
      .locator('[role=gridcell]')
      .evaluateAll(
        (cells, className) =>
          cells.flatMap((cell, index) => (cell.classList.contains(className) ? [index] : [])),
        className,
      );
  }

  waitForText(text, selector = '#report') {
    return this.page.locator(selector).filter({ hasText: text }).waitFor();
  }

  getSuggestedMode() {
    return this.page.locator('#modes .primary').innerText();
  }

  async downloadFile(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.tap(button)]);
    return { name: download.suggestedFilename(), path: await download.path() };
  }

  /** Returns the text of the corrections file that the book screen offers. */
  async downloadCorrections() {
    return readFileSync((await this.downloadFile('Download corrections')).path, 'utf8');
  }

  /** Waits until the book screen has finished a pass, and returns its summary. */
  async waitForBook(summary = /./, timeout = TIMEOUT_MS) {
    const locator = this.page.locator('#book:has(#stop-book[hidden]) #book-summary');
    await locator.filter({ hasText: summary }).waitFor({ timeout });
    return locator.innerText();
  }

  /** Downloads the file of the book screen's More dialog whose button contains `label`. */
  async downloadOutput(label) {
    await this.tap('More');
    return this.downloadFile(this.page.locator('#outputs-dialog button', { hasText: label }));
  }

  /** Dispatches a `drop` or `paste` event with `content`: a string, or the bytes of a JPEG file. */
  transferData(eventType, content) {
    return this.page.evaluate(
      ([eventType, content]) => {
        const data = new DataTransfer();
        if (typeof content === 'string') data.setData('text/plain', content);
        else
          data.items.add(new File([new Uint8Array(content)], 'image.jpg', { type: 'image/jpeg' }));
        document.body.dispatchEvent(
          eventType === 'drop'
            ? new DragEvent(eventType, { dataTransfer: data, bubbles: true })
            : new ClipboardEvent(eventType, { clipboardData: data, bubbles: true }),
        );
      },
      [eventType, typeof content === 'string' ? content : [...content]],
    );
  }

  /** Takes a screenshot, and checks that the view fits the window and is accessible. */
  async checkView(name) {
    const { page } = this;
    await page.screenshot({ path: join(ROOT, `build/screenshots/${name}.png`) });
    assert.ok(
      (await page.evaluate('document.documentElement.scrollWidth')) <= page.viewportSize().width,
    );
    const clippedElements = await page.evaluate(() =>
      [
        ...document.querySelectorAll(
          '#board-viewport, #photo-canvas, .app-bar button, #report-title, #dock button, .dock button',
        ),
      ]
        .filter((element) => element.checkVisibility())
        .filter((element) => {
          const { top, bottom, right } = element.getBoundingClientRect();
          return top < 0 || bottom > innerHeight || right > innerWidth;
        })
        .map((element) => element.id || element.textContent),
    );
    assert.deepEqual(clippedElements, [], `${name}: elements outside the viewport`);
    const overflowingElements = await page.evaluate(() =>
      [...document.querySelectorAll('button, dialog, .dock, .options, #report, #report-title')]
        .filter(
          (element) => element.checkVisibility() && !element.matches('#freeze, #grid-choices *'),
        )
        .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)
        .map((element) => element.id || element.textContent),
    );
    assert.deepEqual(overflowingElements, [], `${name}: elements whose content overflows`);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate('axe.run({ preload: false })');
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].target}`),
      [],
    );
  }
}

/** Waits until the static app's service worker controls `page`. */
export const waitForController = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller);

/**
 * Runs `steps` in a new context. Fails on a script error, a CSP violation or an external request.
 */
export async function visitPage(browser, url, device, steps, contextOptions = {}) {
  const context = await browser.newContext({
    ...DEVICES[device],
    permissions: ['clipboard-read', 'clipboard-write'],
    reducedMotion: 'reduce',
    ...contextOptions,
  });
  context.setDefaultTimeout(TIMEOUT_MS);
  const page = await context.newPage();
  const errors = [];
  context.on('weberror', (report) => errors.push(report.error().message));
  page.on('console', (line) => /Content Security/.test(line.text()) && errors.push(line.text()));
  context.on('request', (request) => {
    if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) errors.push(request.url());
  });
  try {
    await page.goto(url);
    await steps(new User(page), page);
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
  }
}
