// The results of one pass over a book: a list item for each grid, with its findings.
import { createInputError } from './errors.js';
import { isInPageRange } from './page_range.js';
import { isGridRecord } from './records.js';
import { capitalize } from './strings.js';

/** @import { BookSettings } from './engine_interface.js' */
/** @import { Finding, GridRecord, GridlessRecord, Repair, Sheet } from './records.js' */

/**
 * @typedef {'error' | 'warning' | 'info' | 'success'} Severity
 *
 * @typedef {object} Annotation
 * @property {Severity} severity
 * @property {string} title
 * @property {string} [message] absent for a grid's status
 * @property {string} [type] the name of a finding
 * @property {string} [score] of a marked sheet
 * @property {number | null} [grid] the number of the grid that has `cells` and `repair`
 * @property {string[]} [cells]
 * @property {Repair[]} [repair]
 *
 * @typedef {object} BookItem
 * @property {GridRecord | GridlessRecord} record
 * @property {Annotation[]} annotations
 * @property {string[]} positions of its grids; none for a page or an error
 */

const SEVERITY_ORDER = ['error', 'warning', 'info', 'success'];
/** @type {Record<Finding['severity'], Severity>} */
const FINDING_SEVERITIES = { fault: 'error', doubt: 'warning', advice: 'info' };

/** @type {Record<GridRecord['status'], Annotation>} shown until the grid's findings arrive */
const STATUS_ANNOTATIONS = {
  solved: { severity: 'success', title: 'One solution' },
  conflict: { severity: 'error', title: 'Breaks a rule' },
  'no-solution': { severity: 'error', title: 'No solution' },
  'many-solutions': { severity: 'error', title: 'Many solutions' },
  'too-hard': { severity: 'warning', title: 'Too hard for the solver' },
};
/** @type {Annotation} */
const UNCERTAIN_ANNOTATION = { severity: 'warning', title: 'Hard to read' };
/** @type {Annotation} */
const IGNORED_ANNOTATION = { severity: 'success', title: 'Ignored' };
/** @type {Record<string, Severity>} by the engine's verdict, in the order of the summary */
export const VERDICT_SEVERITIES = {
  Correct: 'success',
  'With mistakes': 'error',
  Unfinished: 'info',
  Blank: 'info',
  'No grid': 'warning',
  Unreadable: 'error',
};

/** @param {{severity: Severity}} annotation */
const getRank = ({ severity }) => SEVERITY_ORDER.indexOf(severity);

/**
 * Returns a text such as "40 of 45 right, 5 wrong".
 * @param {Sheet} sheet
 */
function formatScore({ right, wrong, empty, doubtful, message }) {
  const counts = Object.entries({ wrong, empty, doubtful }).flatMap(([name, count]) =>
    count ? `${count} ${name}` : [],
  );
  if (right !== undefined) counts.unshift(`${right} of ${right + wrong + empty + doubtful} right`);
  return [counts.join(', '), capitalize(message)].filter(Boolean).join('. ');
}

/** @param {BookItem} item */
export const needsAttention = ({ annotations }) => annotations[0].severity !== 'success';

export class BookResults {
  /** @type {(GridRecord | GridlessRecord)[]} */
  records = [];
  /** @type {string[]} a sentence for each check that the engine skipped */
  skippedChecks = [];
  /** @type {Map<string, string>} the corrections that the pass used, by position in lower case */
  fixesByPosition = new Map();
  /** @type {BookSettings} those of the pass */
  settings = { corrections: '', isMarking: false };
  /** The pages that the pass ignored, such as "1-4,90-". */
  ignoredPages = '';
  /** @type {Sheet[]} only if the pass was marking */
  sheets = [];
  /**
   * @type {'partial' | 'limited' | 'complete'} 'limited' if it ended at the maximum record count
   */
  extent = 'partial';

  /** @type {BookItem[]} a samurai is one item, with the record of its first grid */
  items = [];
  /** @type {Map<string, BookItem>} */
  #itemsByPosition = new Map();
  #isPaged;

  /** @param {boolean} isPaged false for a text */
  constructor(isPaged) {
    this.#isPaged = isPaged;
  }

  /**
   * The result is part of the ids of stored games, so its format cannot change.
   * @param {{page: number, grid: number}} position
   */
  formatPosition({ page, grid }) {
    return this.#isPaged ? `Page ${page}, grid ${grid}` : `Puzzle ${grid}`;
  }

  /**
   * Returns the caption, the archive member and the position of `record`, where it has them.
   * @param {GridRecord | GridlessRecord} record
   */
  listLabels(record) {
    const { page, member_page: displayedPage = page, grid, member } = record;
    const gridLabel = displayedPage
      ? this.formatPosition({ page: displayedPage, grid })
      : `Grid ${grid}`;
    const labels = isGridRecord(record)
      ? [record.caption, member, gridLabel]
      : [member, this.#isPaged ? displayedPage && `Page ${displayedPage}` : gridLabel];
    return labels.flatMap((label) => label || []);
  }

  /** @param {GridRecord} record */
  findItem(record) {
    return this.#itemsByPosition.get(this.formatPosition(record));
  }

  /** @param {GridRecord | GridlessRecord} record */
  addRecord(record) {
    this.records.push(record);
    if (isGridRecord(record)) delete record.cells; // unused here, and most of the record's memory
    const annotation = this.#createAnnotation(record);
    if (!annotation) return;
    const part = (isGridRecord(record) && record.part) || 1;
    const firstPosition = this.formatPosition({ page: record.page, grid: record.grid - part + 1 });
    let item = part > 1 ? this.#itemsByPosition.get(firstPosition) : undefined;
    if (!item) this.items.push((item = { record, annotations: [annotation], positions: [] }));
    if (!isGridRecord(record)) return;
    item.positions.push(this.formatPosition(record));
    this.#itemsByPosition.set(this.formatPosition(record), item);
  }

  /**
   * Findings arrive in order of severity, and replace the annotation from a grid's status.
   * @param {Finding} finding
   */
  addFinding(finding) {
    const { finding: type, title, repair } = finding;
    const severity = FINDING_SEVERITIES[finding.severity];
    for (const [
      index,
      { page, grid, cells, message = finding.message },
    ] of finding.grids.entries()) {
      const gridItem = grid && this.#itemsByPosition.get(this.formatPosition({ page, grid }));
      const item = gridItem || this.#addPageItem(page);
      const annotation = {
        type,
        severity,
        title,
        message,
        grid,
        cells,
        repair: index ? [] : repair,
      };
      item.annotations = [...item.annotations.filter((other) => other.message), annotation];
    }
  }

  /**
   * Sheets arrive after the findings, and replace a grid's status and its finding about mistakes.
   * @param {Sheet} sheet
   */
  addSheet(sheet) {
    this.sheets.push(sheet);
    const { page, grid, verdict } = sheet;
    if (verdict === 'Unreadable') return; // its error record is listed
    const item = this.#itemsByPosition.get(this.formatPosition(sheet)) ?? this.#addPageItem(page);
    const mistakes = item.annotations.find(
      (other) => other.type === 'mistakes' && other.grid === grid,
    );
    const annotation = {
      ...mistakes,
      severity: VERDICT_SEVERITIES[verdict],
      title: verdict,
      score: formatScore(sheet),
    };
    const others = item.annotations.filter(
      (other) => other !== mistakes && (other.message || other.score),
    );
    item.annotations = [annotation, ...others].sort((a, b) => getRank(a) - getRank(b));
  }

  /**
   * Returns the items whose labels or titles contain `query`, the most severe first.
   * @param {string} query
   */
  filterItems(query) {
    const normalizedQuery = query.trim().toLowerCase();
    /** @param {BookItem} item */
    const getSearchText = ({ record, annotations }) =>
      [...this.listLabels(record), ...annotations.map(({ title }) => title)].join('\n');
    return this.items
      .filter(
        (item) => !normalizedQuery || getSearchText(item).toLowerCase().includes(normalizedQuery),
      )
      .sort(
        (a, b) =>
          getRank(a.annotations[0]) - getRank(b.annotations[0]) || a.record.page - b.record.page,
      );
  }

  /**
   * Adds an item for a finding that concerns no grid of `page`.
   * @param {number} page
   * @returns {BookItem}
   */
  #addPageItem(page) {
    const { member, member_page } = this.records.find((record) => record.page === page) ?? {};
    const record = /** @type {const} */ ({ page, grid: 0, status: 'no-grid', member, member_page });
    const item = { record, annotations: [], positions: [] };
    this.items.push(item);
    return item;
  }

  /**
   * @param {GridRecord | GridlessRecord} record
   * @returns {Annotation | undefined} undefined for a page without a grid, which is not listed
   */
  #createAnnotation(record) {
    if (isInPageRange(record.page, this.ignoredPages)) {
      return isGridRecord(record) ? IGNORED_ANNOTATION : undefined;
    }
    if (isGridRecord(record)) {
      return record.sure ? STATUS_ANNOTATIONS[record.status] : UNCERTAIN_ANNOTATION;
    }
    if (!record.message) return undefined;
    const { message } = createInputError(
      record.message,
      record.member_page === null
        ? 'This file is damaged, or this browser cannot decode it. Try a JPEG or PNG.'
        : 'This page cannot be read.',
    );
    const title = this.#isPaged ? 'Not read' : 'Not a puzzle';
    return { severity: 'error', title, message };
  }
}
