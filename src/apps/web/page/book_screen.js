// The book screen: a paginated list with a tile for each grid, the most severe findings first.
import { needsAttention } from './book_results.js';
import { renderBookTools, setUpBookTools } from './book_tools.js';
import { createBadge, createElement, getElement, setEnabled, setText } from './dom.js';
import { clearError, showError } from './notifications.js';
import { isGridRecord } from './records.js';
import { navigateTo } from './router.js';
import { parseSpec } from './spec.js';
import { observeStore } from './store.js';
import { formatCount } from './strings.js';
import { createTextTile, createTile } from './tiles.js';

/** @import { Book } from './book.js' */
/** @import { Annotation, BookItem } from './book_results.js' */
/** @import { Screen } from './router.js' */

/** Pagination keeps a long book responsive on a phone. */
const TILES_PER_PAGE = 48;
const RENDER_THROTTLE_MS = 300;

const tileList = getElement('book-grids');
const filterInput = getElement('book-filter', HTMLInputElement);
const categorySelect = getElement('book-category', HTMLSelectElement);

/** @type {BookView | undefined} lost on a reload, because its File is not stored */
let currentView;

class BookView {
  #onOpenGrid;
  #firstItemIndex = 0;
  #isRenderScheduled = false;
  /**
   * @type {{button?: Element | null, scrollY: number}} restored when the user returns from a grid
   */
  #returnPoint = { scrollY: 0 };

  /**
   * @param {Book} book
   * @param {(item: BookItem) => unknown} onOpenGrid
   */
  constructor(book, onOpenGrid) {
    this.book = book;
    this.#onOpenGrid = onOpenGrid;
    book.onChange = () => this.#scheduleRender();
    setText('book-title', book.name);
    tileList.replaceChildren();
    filterInput.value = '';
    categorySelect.value = 'all';
    filterInput.oninput = categorySelect.onchange = () => this.#showPage(0);
    getElement('book-previous').onclick = () =>
      this.#showPage(this.#firstItemIndex - TILES_PER_PAGE);
    getElement('book-next').onclick = () => this.#showPage(this.#firstItemIndex + TILES_PER_PAGE);
    getElement('stop-book').onclick = () => book.stopCheck();
    getElement('check-again').onclick = () => this.#checkAgain();
    setUpBookTools(book, () => this.#checkAgain());
  }

  render() {
    const { book } = this;
    const { isChecking, correctedGridCount } = book;
    const canCheckAgain = !isChecking && book.needsCheck;
    setText('book-summary', book.formatSummary());
    const { skippedChecks } = book.results;
    getElement('skipped-checks').hidden = !skippedChecks.length;
    getElement('book-skipped-checks').replaceChildren(
      ...skippedChecks.map((text) => createElement('li', {}, text)),
    );
    getElement('book-progress').hidden = getElement('stop-book').hidden = !isChecking;
    getElement('book-progress', HTMLProgressElement).value = book.lastPageRead / book.pageCount;
    renderBookTools(book);
    getElement('check-again').hidden = !canCheckAgain;
    getElement('corrections').hidden = !correctedGridCount && !canCheckAgain;
    getElement('download-corrections').hidden = !correctedGridCount;
    getElement('corrections-count').hidden = getElement('corrections-note').hidden =
      !correctedGridCount;
    setText('corrections-count', `${formatCount(correctedGridCount, 'grid')} corrected as misread`);

    const items = this.#filterItems();
    const start = this.#firstItemIndex;
    const pageItems = items.slice(start, start + TILES_PER_PAGE);
    getElement('book-no-matches').hidden = items.length > 0 || !book.results.items.length;
    getElement('book-pagination').hidden = items.length <= TILES_PER_PAGE;
    setText('book-range', `${start + 1} to ${start + pageItems.length} of ${items.length}`);
    setEnabled(getElement('book-previous'), start > 0);
    setEnabled(getElement('book-next'), start + TILES_PER_PAGE < items.length);
    this.#renderTiles(pageItems);
  }

  restoreScrollAndFocus() {
    if (this.#returnPoint.button instanceof HTMLElement) this.#returnPoint.button.focus();
    scrollTo(0, this.#returnPoint.scrollY);
  }

  #checkAgain() {
    clearError();
    this.#firstItemIndex = 0;
    this.book.runCheck().catch(showError);
  }

  #filterItems() {
    const items = this.book.results.filterItems(filterInput.value);
    if (categorySelect.value === 'findings') return items.filter(needsAttention);
    if (categorySelect.value === 'corrected')
      return items.filter((item) => this.book.getItemFixes(item));
    return items;
  }

  #scheduleRender() {
    if (this.#isRenderScheduled) return;
    this.#isRenderScheduled = true;
    setTimeout(() => {
      this.#isRenderScheduled = false;
      if (currentView === this) this.render();
    }, RENDER_THROTTLE_MS);
  }

  /** @param {number} firstItemIndex ignored if it is out of range */
  #showPage(firstItemIndex) {
    const itemCount = this.#filterItems().length;
    if (firstItemIndex < 0 || (firstItemIndex > 0 && firstItemIndex >= itemCount)) return;
    this.#firstItemIndex = firstItemIndex;
    this.render();
    scrollTo(0, 0);
  }

  /**
   * Keeps the element of each unchanged item, which may have the focus or a touch in progress.
   * @param {BookItem[]} items
   */
  #renderTiles(items) {
    for (const [index, item] of items.entries()) {
      const [key, oldTile] = [
        JSON.stringify([item, this.book.getItemFixes(item)]),
        tileList.children[index],
      ];
      if (oldTile?.getAttribute('data-key') === key) continue;
      const newTile = this.#createItemTile(item);
      newTile.dataset.key = key;
      if (oldTile) oldTile.replaceWith(newTile);
      else tileList.append(newTile);
    }
    while (tileList.children.length > items.length) tileList.lastChild?.remove();
  }

  /** @param {BookItem} item */
  #createItemTile(item) {
    const { record, annotations } = item;
    const fixes = this.book.getItemFixes(item);
    /** @type {Annotation} */
    const correction = { severity: 'warning', title: 'Corrected as misread', message: fixes };
    const lines = [
      ...this.book.results
        .listLabels(record)
        .map((label, index) => createElement('span', { class: index ? 'small' : '' }, label)),
      ...[...(fixes ? [correction] : []), ...annotations].flatMap(
        ({ severity, title, score, message }) => [
          createBadge(severity, title),
          ...[score, message].flatMap((text) =>
            text ? createElement('span', { class: 'small' }, text) : [],
          ),
        ],
      ),
    ];
    const openItem = () => {
      this.#returnPoint = { button: tile.firstElementChild, scrollY };
      this.#onOpenGrid(item);
    };
    const markedCells = annotations.flatMap(({ severity, grid, cells = [] }) =>
      severity === 'error' && grid === record.grid ? cells : [],
    );
    const tile = isGridRecord(record)
      ? createTile({ ...record, markedCells }, parseSpec(record), openItem, ...lines)
      : createTextTile(record.status === 'error' ? undefined : openItem, ...lines);
    return tile;
  }
}

/**
 * Navigates to `book`, and closes the previous one.
 * @param {Book} book
 * @param {(item: BookItem) => unknown} onOpenGrid
 */
export function showBook(book, onOpenGrid) {
  currentView?.book.close();
  currentView = new BookView(book, onOpenGrid);
  return navigateTo('book', book.id);
}

async function refreshView() {
  await currentView?.book.loadCorrections();
  currentView?.render();
}

/** @type {Screen} */
export const bookScreen = {
  async prepare(id, signal) {
    if (currentView?.book.id !== id) return false;
    observeStore(refreshView, signal);
    await refreshView();
    return true;
  },
  onShown: () => currentView?.restoreScrollAndFocus(),
};
