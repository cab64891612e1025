// The dialog that edits the region and cage edges around one cell, and the sum of its cage.
import { FRAME_EDGE, getCellEdges } from './cells.js';
import { showDialog } from './dialogs.js';
import { createElement, getElement, setText } from './dom.js';
import { fetchGeometries } from './geometry.js';

/** @import { Geometry } from './geometry.js' */
/** @import { Puzzle } from './puzzle.js' */
/** @import { EdgeType, PuzzleSpec } from './spec.js' */

/** In the order of `getCellEdges`. */
const SIDE_NAMES = ['above', 'left', 'right', 'below'];
const EDGE_TYPE_LABELS = { regionEdges: 'Border', cageEdges: 'Cage wall' };

/**
 * Returns the cells that the cage edges enclose with `cell`, in reading order.
 * @param {Geometry} geometry
 * @param {number} cell
 */
const getCageCells = ({ areas: { cages = [] } }, cell) =>
  cages.length ? cages.flatMap((area, other) => (area === cages[cell] ? other : [])) : [cell];

/**
 * Returns the sum that applies to `cell`: 0 if it is in no cage, and null if its cage has no sum.
 * @param {PuzzleSpec} spec
 * @param {number[]} cageCells
 * @param {number} cell
 */
function getCageSum({ size, sums }, cageCells, cell) {
  const sumCell =
    cageCells.length <= size ? cageCells.find((other) => sums[other] !== 0) : undefined;
  return sums[cell] || sums[sumCell ?? cell];
}

/**
 * Returns `spec` with `sum` in the first of `cageCells`. If those are too many or have several
 * sums, an edge is missing: the other sums are then kept, and `sum` is written in `cell`.
 * @param {PuzzleSpec} spec
 * @param {number[]} cageCells
 * @param {number} cell
 * @param {number | null} sum 0 removes the cage, and null only its sum
 * @returns {PuzzleSpec}
 */
function setCageSum(spec, cageCells, cell, sum) {
  const sumCount = cageCells.filter((other) => spec.sums[other]).length;
  if (cageCells.length > spec.size || sumCount > 1)
    return { ...spec, sums: spec.sums.with(cell, sum ?? 0) };
  const otherSums = spec.sums.map((value, other) => (cageCells.includes(other) ? 0 : value));
  return { ...spec, sums: otherSums.with(cageCells[0], sum) };
}

/**
 * Returns `spec` without any uncertainty about the sum and the four edges of `cell`.
 * @param {PuzzleSpec} spec
 * @param {number} cell
 * @returns {PuzzleSpec}
 */
function confirmCell(spec, cell) {
  const cellEdges = getCellEdges(spec.size, cell);
  /** @param {number} edge */
  const isOtherEdge = (edge) => !cellEdges.includes(edge);
  const uncertain = {
    ...spec.uncertain,
    regionEdges: spec.uncertain.regionEdges.filter(isOtherEdge),
    cageEdges: spec.uncertain.cageEdges.filter(isOtherEdge),
    sums: spec.uncertain.sums.filter((other) => other !== cell),
  };
  return { ...spec, uncertain };
}

/**
 * Returns a toggle button for each side of `cell`.
 * @param {PuzzleSpec} spec
 * @param {number} cell
 * @param {EdgeType} edgeType
 * @param {(edgeType: EdgeType, edge: number, isPresent: boolean) => void} onToggle
 */
function createEdgeButtons(spec, cell, edgeType, onToggle) {
  return getCellEdges(spec.size, cell).map((edge, side) => {
    const button = createElement('button', {
      type: 'button',
      'data-edge-type': edgeType,
      'data-side': SIDE_NAMES[side],
      'data-repeatable': '',
      'aria-label': `${EDGE_TYPE_LABELS[edgeType]} ${SIDE_NAMES[side]}`,
      'aria-pressed': String(edge === FRAME_EDGE || spec[edgeType].includes(edge)),
    });
    button.disabled = edge === FRAME_EDGE;
    button.append(spec.uncertain[edgeType].includes(edge) ? '?' : '');
    button.onclick = () => {
      const isPresent = button.ariaPressed !== 'true';
      button.ariaPressed = String(isPresent);
      onToggle(edgeType, edge, isPresent);
    };
    return button;
  });
}

/**
 * Applies the user's changes as one undo step, which also confirms the edges and sum of `cell`.
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export async function showEdgesDialog(puzzle, cell) {
  const { isJigsaw, isKiller, size, describePosition, geometry } = puzzle.grid;
  const sumInput = getElement('sum', HTMLInputElement);
  const sumlessInput = getElement('sumless', HTMLInputElement);
  let draft = puzzle.spec;
  let cageCells = getCageCells(geometry, cell);
  let isSumEdited = false;

  function renderSum() {
    if (isSumEdited) return;
    const sum = getCageSum(draft, cageCells, cell);
    sumInput.value = String(sum || '');
    sumlessInput.checked = sum === null;
  }

  /** If the engine fails, the last known cage stays, and the puzzle's next request reports it. */
  async function refreshCage() {
    const spec = draft;
    const [draftGeometry] = await fetchGeometries([spec]).catch(() => []);
    if (!draftGeometry || spec !== draft) return;
    cageCells = getCageCells(draftGeometry, cell);
    renderSum();
  }

  /** @type {(edgeType: EdgeType, edge: number, isPresent: boolean) => void} */
  function setEdge(edgeType, edge, isPresent) {
    const otherEdges = draft[edgeType].filter((other) => other !== edge);
    draft = { ...draft, [edgeType]: isPresent ? [...otherEdges, edge] : otherEdges };
    if (edgeType === 'regionEdges') draft.regionLabels = undefined;
    if (isKiller) cageRefresh = refreshCage();
  }

  let cageRefresh = refreshCage();
  /** @type {EdgeType[]} */
  const edgeTypes = isJigsaw ? ['regionEdges'] : [];
  if (isKiller) edgeTypes.push('cageEdges');
  const buttons = edgeTypes.flatMap((type) => createEdgeButtons(draft, cell, type, setEdge));
  getElement('edge-buttons').dataset.rings = String(edgeTypes.length);
  getElement('edge-buttons').replaceChildren(getElement('cell-preview'), ...buttons);
  setText('edges-title', describePosition(cell));
  getElement('sum-field').hidden = getElement('sumless-field').hidden = !isKiller;
  sumInput.max = String((size * (size + 1)) / 2);
  sumInput.oninput = () => ([isSumEdited, sumlessInput.checked] = [true, false]);
  sumlessInput.oninput = () => ([isSumEdited, sumInput.value] = [true, '']);
  renderSum();
  const isSubmitted = await showDialog('edges-dialog');

  const sum = !isSumEdited ? undefined : sumlessInput.checked ? null : Number(sumInput.value);
  isSumEdited = true; // a late response must not write to the field, which the next dialog reuses
  if (!isSubmitted) return;
  if (sum !== undefined) {
    await cageRefresh;
    draft = setCageSum(draft, cageCells, cell, sum);
  }
  puzzle.applyEdit({ spec: confirmCell(draft, cell) });
}
