// Displays a report and its buttons in the puzzle screen's dock, and the heading of a book's grid.
import { getFindings, isCorrected } from './book_report.js';
import {
  createBadge,
  createElement,
  createIcon,
  getButtons,
  getElement,
  setEnabled,
  setText,
} from './dom.js';

/** @import { Puzzle } from './puzzle.js' */
/** @import { Report } from './report.js' */

/**
 * Buttons are reused, and stay disabled during a pending report, so that they keep the focus.
 * @param {Report} report
 */
export function renderReport({ severity, title, detail, actions }) {
  getElement('report').dataset.severity = severity;
  if (getElement('report-detail').textContent !== detail) getElement('report-detail').scrollTop = 0;
  setText('report-title', title);
  setText('report-detail', detail);
  const buttons = getButtons('report-actions');
  if (!actions && severity === 'pending') {
    for (const button of buttons) {
      button.onclick = null;
      setEnabled(button, false);
    }
    return;
  }
  actions ??= [];
  for (const unusedButton of buttons.slice(actions.length)) {
    if (unusedButton === document.activeElement)
      getElement('puzzle').focus({ preventScroll: true });
    unusedButton.remove();
  }
  for (const [index, { label, icon, onClick, isRepeatable = false }] of actions.entries()) {
    const button =
      buttons[index] ?? getElement('report-actions').appendChild(createElement('button', {}));
    if (button.ariaLabel !== label) button.replaceChildren(icon ? createIcon(icon) : label);
    button.ariaLabel = label;
    button.onclick = onClick ?? null;
    button.toggleAttribute('data-repeatable', isRepeatable);
    setEnabled(button, Boolean(onClick));
  }
}

/**
 * Shows the grid's position in its book, and a badge for each finding, in every mode.
 * @param {Puzzle} puzzle
 */
export function renderBookHeading(puzzle) {
  getElement('book-heading').hidden = !puzzle.bookContext;
  setText('book-location', puzzle.bookContext?.location ?? '');
  getElement('book-badges').replaceChildren(
    ...(isCorrected(puzzle) ? [createBadge('warning', 'Corrected')] : []),
    ...getFindings(puzzle).map(({ severity, title }) => createBadge(severity, title)),
  );
}
