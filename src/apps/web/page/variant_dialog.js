// The dialog that changes a puzzle's size, box shape and rules.
import { findBoundaryEdges, range } from './cells.js';
import { showDialog } from './dialogs.js';
import { createElement, getElement } from './dom.js';
import { fetchGeometries } from './geometry.js';
import { createEmptyRecord } from './records.js';
import { EMPTY_CELL } from './snapshot.js';
import { parseSpec } from './spec.js';
import { capitalize } from './strings.js';

/** @import { Puzzle } from './puzzle.js' */
/** @import { PuzzleSpec } from './spec.js' */

/** The largest grid that can have constraints, and the rules under "More rules". */
const MAX_CONSTRAINT_SIZE = 9;
/** Each is a size and a box width. */
const GRID_FORMATS = [
  [4, 2],
  [6, 3],
  [6, 2],
  [8, 4],
  [8, 2],
  [9, 3],
  [12, 4],
  [12, 3],
  [16, 4],
];

/** @param {number[]} format */
function createFormatOption([size, boxWidth]) {
  const boxText = boxWidth ** 2 === size ? '' : `, boxes ${boxWidth} wide`;
  return createElement('option', { value: `${size} ${boxWidth}` }, `${size} × ${size}${boxText}`);
}

/**
 * Returns `spec`, with its boxes as the initial regions if it is a jigsaw that has none yet.
 * @param {PuzzleSpec} spec
 * @returns {Promise<PuzzleSpec>}
 */
async function addInitialRegions(spec) {
  if (!spec.rules.includes('jigsaw') || spec.regionEdges.length) return spec;
  const [{ areas }] = await fetchGeometries([{ ...spec, rules: [] }]);
  return { ...spec, regionEdges: findBoundaryEdges(spec.size, areas.regions) };
}

/**
 * Adds a checkbox for each of the engine's rules that the dialog does not list itself.
 * @param {Puzzle} puzzle
 */
function buildRuleSwitches({ grid, spec }) {
  const container = getElement('rule-switches');
  container.replaceChildren();
  const fixedRules = [...getElement('variant-dialog').querySelectorAll('input')].map(
    ({ value }) => value,
  );
  const switches = grid.geometry.switches.filter(({ rule }) => !fixedRules.includes(rule));
  for (const { rule, description } of switches) {
    const text = createElement(
      'span',
      {},
      createElement('b', {}, capitalize(rule)),
      ` ${description}`,
    );
    container.append(
      createElement('label', {}, createElement('input', { type: 'checkbox', value: rule }), text),
    );
  }
  getElement('more-rules', HTMLDetailsElement).open = switches.some(({ rule }) =>
    spec.rules.includes(rule),
  );
}

/**
 * Applies the user's choice as one undo step. Other sizes are offered only until a given is typed.
 * @param {Puzzle} puzzle
 * @returns {Promise<string>} "draw" if the user asked for the constraint editor
 */
export async function showVariantDialog(puzzle) {
  const { spec } = puzzle;
  const canResize = puzzle.isTyping && puzzle.cells.every(({ digit }) => !digit);
  const currentFormat = [spec.size, spec.boxWidth];
  const formats = GRID_FORMATS.filter(([size]) => canResize || size === spec.size);
  if (!formats.map(String).includes(String(currentFormat))) formats.unshift(currentFormat);
  const select = getElement('grid-format', HTMLSelectElement);
  select.replaceChildren(...formats.map(createFormatOption));
  select.value = currentFormat.join(' ');
  select.hidden = select.length < 2;
  buildRuleSwitches(puzzle);
  const checkboxes = [...getElement('variant-dialog').querySelectorAll('input')];
  for (const checkbox of checkboxes) checkbox.checked = spec.rules.includes(checkbox.value);
  const getSelectedFormat = () => select.value.split(' ').map(Number);
  select.onchange = () => {
    const [size, boxWidth] = getSelectedFormat();
    getElement('hyper', HTMLInputElement).disabled = boxWidth ** 2 !== size;
    const isTooLarge = size > MAX_CONSTRAINT_SIZE;
    getElement('edit-constraints').hidden = isTooLarge;
    for (const box of getElement('rule-switches').querySelectorAll('input')) {
      box.disabled = isTooLarge && !(size === spec.size && spec.rules.includes(box.value));
    }
    getElement('more-rules').hidden = !getElement('rule-switches').querySelector(':enabled');
  };
  select.dispatchEvent(new Event('change'));
  const choice = await showDialog('variant-dialog');
  if (!choice) return choice;

  const [size, boxWidth] = getSelectedFormat();
  const baseSpec = size === spec.size ? spec : parseSpec(createEmptyRecord(size));
  const rules = [
    ...checkboxes.filter((box) => box.checked && !box.disabled).map(({ value }) => value),
    ...baseSpec.rules.filter((rule) => !checkboxes.some(({ value }) => value === rule)),
  ];
  const hasSameRules = !new Set(rules).symmetricDifference(new Set(spec.rules)).size;
  if (hasSameRules && size === spec.size && boxWidth === spec.boxWidth) return choice;
  const newSpec = await addInitialRegions({ ...baseSpec, rules, boxWidth });
  if (size === puzzle.spec.size) puzzle.applyEdit({ spec: newSpec });
  else
    puzzle.applyEdit({ spec: newSpec, cells: range(size * size).map(() => EMPTY_CELL), cursor: 0 });
  if (choice === 'draw') await fetchGeometries([newSpec]);
  return choice;
}
