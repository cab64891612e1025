// A file with many puzzles, or several files, which the engine proofreads or marks with the user's
// corrections.
import { BookResults, VERDICT_SEVERITIES, needsAttention } from './book_results.js';
import { engine } from './engine.js';
import { Game } from './game.js';
import { createJobBookReader } from './job_book_reader.js';
import { findParts, isGridRecord } from './records.js';
import { listCorrections, saveCorrection } from './store.js';
import { formatCount } from './strings.js';

/** @import { BookContext } from './book_report.js' */
/** @import { Annotation, BookItem } from './book_results.js' */
/** @import { BookSettings, OutputName } from './engine_interface.js' */
/** @import { AnyRecord, GridRecord, Sheet } from './records.js' */

const MAX_RECORDS = 20_000;
/** @type {Annotation} the findings arrive only after the last page */
const PARTIAL_CHECK_ANNOTATION = {
  severity: 'info',
  title: 'Not compared',
  message: 'When this grid was opened, it had not been compared with the rest of the book.',
};

/**
 * Returns a phrase such as "3 sheets: 2 correct, 1 with mistakes".
 * @param {Sheet[]} sheets
 */
function formatVerdictCounts(sheets) {
  const counts = Object.keys(VERDICT_SEVERITIES).flatMap((verdict) => {
    const { length } = sheets.filter((sheet) => sheet.verdict === verdict);
    return length ? `${length} ${verdict.toLowerCase().replace('no grid', 'without a grid')}` : [];
  });
  return `${formatCount(sheets.length, 'sheet')}: ${counts.join(', ')}`;
}

export class Book {
  pageCount = 1;
  /** Whether the next pass marks the entries of each sheet, instead of proofreading. */
  isMarking = false;
  /** A list such as "1-4,90-", or empty. */
  ignoredPages = '';
  onChange = () => {};

  /** @type {BookResults | undefined} the results of the pass in progress */
  #pendingResults;
  /** @type {Map<string, string>} as last read from the store */
  #fixesByPosition = new Map();
  #passController = new AbortController();

  /**
   * @param {File[]} files several only if the engine has `openBook`
   * @param {boolean} isPaged false for a text
   * @param {string} [password]
   */
  constructor(files, isPaged, password) {
    this.hasSeveralFiles = files.length > 1;
    this.name = this.hasSeveralFiles ? formatCount(files.length, 'file') : files[0].name;
    this.isPaged = isPaged;
    this.reader =
      (isPaged && engine.openBook?.(files, password)) ||
      createJobBookReader(files[0], isPaged, password);
    /** Equal for the same files, so that their stored games and corrections are found again. */
    this.id = JSON.stringify(files.flatMap((file) => [file.name, file.size, file.lastModified]));
    /** The displayed results. */
    this.results = new BookResults(isPaged);
  }

  get isChecking() {
    return this.#pendingResults !== undefined;
  }

  /** Whether the records so far show that the file is more than one image or one puzzle. */
  get isList() {
    const { records, items } = this.results;
    return records.length > 0 && (this.isPaged || (items.length > 1 && !('corners' in records[0])));
  }

  get correctedGridCount() {
    return this.#fixesByPosition.size;
  }

  /** @returns {BookSettings} for the next pass or output */
  get settings() {
    const lines = [...this.#fixesByPosition].map(([position, fixes]) => `${position}: ${fixes}\n`);
    if (this.ignoredPages) lines.push(`pages ${this.ignoredPages}: ignore\n`);
    return { corrections: lines.join(''), isMarking: this.isMarking };
  }

  /** Whether the displayed results are partial, or were computed with other settings. */
  get needsCheck() {
    const { extent, settings } = this.results;
    return extent === 'partial' || JSON.stringify(this.settings) !== JSON.stringify(settings);
  }

  get lastPageRead() {
    return (this.#pendingResults ?? this.results).records.at(-1)?.page ?? 0;
  }

  /**
   * Runs a pass over the book, after stopping any that is in progress. The first pass is displayed
   * as it arrives, and a later one only when it finishes.
   */
  async runCheck() {
    const isFirstPass = !this.results.records.length || this.#pendingResults === this.results;
    this.stopCheck();
    const { signal } = (this.#passController = new AbortController());
    const results = (this.#pendingResults = new BookResults(this.isPaged));
    if (isFirstPass) this.results = results;
    this.onChange();
    try {
      await this.loadCorrections();
      results.fixesByPosition = new Map(this.#fixesByPosition);
      [results.settings, results.ignoredPages] = [this.settings, this.ignoredPages];
      await this.reader.check(results.settings, signal, (record, pageCount) =>
        this.#handleRecord(results, record, pageCount),
      );
      if (!signal.aborted) results.extent = 'complete';
    } finally {
      if (results.extent !== 'partial') this.results = results;
      if (this.#pendingResults === results) this.#pendingResults = undefined;
      this.onChange();
    }
  }

  stopCheck() {
    this.#passController.abort();
  }

  close() {
    this.stopCheck();
    this.reader.close();
  }

  /**
   * @param {OutputName} name
   * @param {AbortSignal} signal
   */
  createOutput(name, signal) {
    return this.reader.createOutput(name, this.settings, signal);
  }

  /**
   * Without a store, as in some private windows, the list lasts until the book is closed.
   * @param {string} pages
   */
  async setIgnoredPages(pages) {
    this.ignoredPages = pages;
    await saveCorrection({ bookId: this.id, page: 0, grid: 0, fixes: pages }).catch(() => {});
  }

  /** Reads the corrections from the store, and from games that could not be stored. */
  async loadCorrections() {
    if (!this.isPaged) return;
    const stored = await listCorrections(this.id).catch(() => undefined);
    if (stored) {
      this.#fixesByPosition.clear();
      this.ignoredPages = stored[0]?.page === 0 ? stored[0].fixes : '';
    }
    const gridCorrections = stored?.filter(({ page }) => page > 0) ?? [];
    for (const correction of [...gridCorrections, ...Game.listUnsavedCorrections(this.id)]) {
      const position = this.#getFixesKey(correction);
      if (correction.fixes) this.#fixesByPosition.set(position, correction.fixes);
      else this.#fixesByPosition.delete(position);
    }
  }

  /** @param {GridRecord} record */
  getFixes(record) {
    return this.#fixesByPosition.get(this.#getFixesKey(record));
  }

  /**
   * Returns the fixes of all grids of `item`; empty if it has none.
   * @param {BookItem} item
   */
  getItemFixes({ positions }) {
    return positions
      .flatMap((position) => this.#fixesByPosition.get(position.toLowerCase()) ?? [])
      .join(' ');
  }

  /**
   * Returns what the puzzle screen shows about the grid of `record`.
   * @param {GridRecord} record
   * @returns {BookContext}
   */
  createContext(record) {
    const { results } = this;
    const findings = (results.findItem(record)?.annotations ?? []).filter(({ message }) => message);
    if (results.extent !== 'complete') findings.push(PARTIAL_CHECK_ANNOTATION);
    return {
      location: results.listLabels(record).join(' · '),
      findings: findings.map((finding) =>
        finding.grid === record.grid ? finding : { ...finding, cells: [], repair: [] },
      ),
      isMarking: results.settings.isMarking,
      checkedFixes: results.fixesByPosition.get(this.#getFixesKey(record)) ?? '',
    };
  }

  /**
   * Returns the five records of the samurai that contains `record`, or `[record]`.
   * @param {GridRecord} record
   */
  findParts(record) {
    return findParts(
      this.results.records.filter(isGridRecord),
      record,
      ({ part }) => part && part - 1,
    );
  }

  /**
   * Returns a line such as "3 grids, 1 to look at". It says "no findings" only if every check ran.
   */
  formatSummary() {
    const { records, items, extent, skippedChecks, sheets } = this.results;
    const grids = formatCount(records.filter(isGridRecord).length, 'grid');
    const problemCount = items.filter(needsAttention).length;
    const suffix = problemCount ? `, ${problemCount} to look at` : '';
    if (this.#pendingResults === this.results) {
      const progress = this.isPaged ? `Page ${this.lastPageRead} of ${this.pageCount}: ` : '';
      return `${progress}${grids} so far${suffix}`;
    }
    const prefix = this.isChecking ? 'Checking again. Last result: ' : '';
    if (extent === 'complete' && sheets.length) return prefix + formatVerdictCounts(sheets);
    if (extent === 'complete') {
      const pages = this.isPaged ? ` on ${formatCount(this.pageCount, 'page')}` : '';
      const isFullyRead = records.every(({ status }) => status !== 'error');
      const isFullyChecked = isFullyRead && !skippedChecks.length;
      const noFindings = problemCount ? '' : ', no findings';
      const coverage = isFullyChecked ? noFindings : '. Not everything was checked';
      return `${prefix}${grids}${pages}${suffix}${coverage}`;
    }
    const cause = extent === 'limited' ? 'the page’s limit' : 'reading stopped';
    return `${prefix}${grids} before ${cause}, not compared with each other${suffix}`;
  }

  /**
   * Returns the position of a grid as a line of corrections starts with it.
   * @param {{page: number, grid: number}} position
   */
  #getFixesKey(position) {
    return this.results.formatPosition(position).toLowerCase();
  }

  /**
   * @param {BookResults} results
   * @param {AnyRecord} record
   * @param {number} pageCount
   */
  #handleRecord(results, record, pageCount) {
    this.pageCount = pageCount;
    if (results !== this.#pendingResults || this.#passController.signal.aborted) return;
    if ('unchecked' in record) results.skippedChecks.push(record.unchecked);
    else if ('sheet' in record) results.addSheet(record.sheet);
    else if ('finding' in record) results.addFinding(record);
    else if (results.records.length < MAX_RECORDS) results.addRecord(record);
    else {
      results.extent = 'limited';
      this.stopCheck();
    }
    this.onChange();
  }
}
