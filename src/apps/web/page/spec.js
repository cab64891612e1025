// A puzzle's rules as immutable data that the user can edit, and its conversion from and to
// records.
import { findArea, formatCellName, parseCellName, parseEdgeName, range } from './cells.js';
import { CLASSIC_SIZE } from './records.js';

/** @import { GridRecord, ListedConstraint } from './records.js' */

/**
 * @typedef {'regionEdges' | 'cageEdges'} EdgeType
 *
 * @typedef {object} PuzzleSpec cells.js defines the numbers of cells and edges
 * @property {number} size
 * @property {number} boxWidth
 * @property {string[]} rules
 * @property {number} [part] the grid's index in a samurai, from 0
 * @property {number[]} regionEdges the boundary edges of regions; used only with the rule jigsaw
 * @property {string} [regionLabels] a record's `regions`, if one is in several pieces. It replaces
 *   `regionEdges` until the user changes those.
 * @property {number[]} cageEdges the boundary edges of cages; used only with the rule killer
 * @property {(number | null)[]} sums the cage sum that is written in each cell, or 0. Null marks
 *   one cell of a cage that has no sum.
 * @property {ListedConstraint[]} constraints as in a record, and any cage that edges cannot express
 * @property {Record<EdgeType | 'sums', number[]> & {constraints: ListedConstraint[]}} uncertain the
 *   edges, the cells of the sums and the constraints that may be misread, until the user confirms
 *   them
 */

export const NO_UNCERTAINTY = { regionEdges: [], cageEdges: [], sums: [], constraints: [] };
const CAGE_TYPE = 'cage';

/** @param {ListedConstraint} constraint */
export const getConstraintKey = ({ type, cells, line, sum, digits }) =>
  JSON.stringify([type, cells, line, sum, digits]);

/** @type {(list: ListedConstraint[], constraint?: ListedConstraint) => boolean} */
export const includesConstraint = (list, constraint) =>
  Boolean(constraint && list.map(getConstraintKey).includes(getConstraintKey(constraint)));

/** @param {number} size */
const getDefaultBoxWidth = (size) =>
  range(size + 1).find((width) => width * width >= size && size % width === 0) ?? size;

/**
 * @param {string} text a digit for each cell: 1 for the edge to its right, plus 2 for the one below
 */
const parseEdges = (text) =>
  range(2 * text.length).filter((edge) => Number(text[edge >> 1]) & (1 << (edge & 1)));

/** @type {(size: number, edges: number[]) => string} the inverse of parseEdges */
function formatEdges(size, edges) {
  const masks = range(size * size).fill(0);
  for (const edge of edges) masks[edge >> 1] |= 1 << (edge & 1);
  return masks.join('');
}

/**
 * Whether a region of `record` is in several pieces, which its borders cannot express.
 * @param {GridRecord} record
 */
function hasSplitRegion({ regions, borders }) {
  if (!regions || !borders) return false;
  const [size, edges] = [Math.sqrt(regions.length), parseEdges(borders)];
  return [...new Set(regions)].some(
    (label) => findArea(size, edges, regions.indexOf(label)).size < size,
  );
}

/**
 * Returns the cages of `record` that its walls and sums omit, since they overlap or are not
 * connected.
 * @param {GridRecord} record
 * @returns {ListedConstraint[]}
 */
function findUnwalledCages({ givens, cages = [], walls, sums = {} }) {
  if (!walls) return [];
  const [size, edges] = [Math.sqrt(givens.length), parseEdges(walls)];
  return cages.flatMap(({ sum, cells }) => {
    const area = findArea(size, edges, parseCellName(size, cells[0]));
    const isWalled =
      area.size === cells.length &&
      cells.every((name) => area.has(parseCellName(size, name))) &&
      cells.some((name) => sums[name] === sum);
    return isWalled ? [] : { type: CAGE_TYPE, cells, ...(sum && { sum }) };
  });
}

/**
 * @param {GridRecord} record
 * @returns {PuzzleSpec}
 */
export function parseSpec(record) {
  const { givens, rules = [], borders = '', walls = '', sums = {}, part } = record;
  const size = Math.sqrt(givens.length);
  const constraints = [...(record.constraints ?? []), ...findUnwalledCages(record)];
  // An uncertain cage that is among the walls is reviewed like an uncertain sum.
  const { listed = [], walled = [] } = Object.groupBy(record.doubtful_constraints ?? [], (item) =>
    includesConstraint(constraints, item) ? 'listed' : 'walled',
  );
  const uncertainSums = [
    ...(record.doubtful_sums ?? []),
    ...walled.flatMap(({ cells }) => cells?.[0] ?? []),
  ];
  return {
    size,
    boxWidth: record.box?.width ?? getDefaultBoxWidth(size),
    rules,
    part: part && part - 1,
    regionEdges: parseEdges(borders),
    regionLabels: (hasSplitRegion(record) && record.regions) || undefined,
    cageEdges: parseEdges(walls),
    sums: range(size * size).map((cell) => {
      const { [formatCellName(size, cell)]: sum = 0 } = sums;
      return sum;
    }),
    constraints,
    uncertain: {
      regionEdges: (record.doubtful_borders ?? []).map((name) => parseEdgeName(size, name)),
      cageEdges: (record.doubtful_walls ?? []).map((name) => parseEdgeName(size, name)),
      sums: uncertainSums.map((name) => parseCellName(size, name)),
      constraints: listed,
    },
  };
}

/**
 * Returns the fields of a record from which the engine reads `spec`, even if its lines are invalid.
 * @param {PuzzleSpec} spec
 */
export function createRuleFields(spec) {
  const { size, boxWidth, rules, part, regionEdges, cageEdges, sums } = spec;
  const sumEntries = sums.flatMap((sum, cell) =>
    sum === 0 ? [] : [[formatCellName(size, cell), sum]],
  );
  const constraints = spec.constraints.filter(
    ({ type }) => type !== CAGE_TYPE || rules.includes('killer'),
  );
  return {
    size,
    rules,
    box: { width: boxWidth, height: size / boxWidth },
    ...(part !== undefined && { part: part + 1 }),
    ...(rules.includes('jigsaw') &&
      (spec.regionLabels
        ? { regions: spec.regionLabels }
        : { borders: formatEdges(size, regionEdges) })),
    ...(rules.includes('killer') && {
      walls: formatEdges(size, cageEdges),
      sums: Object.fromEntries(sumEntries),
    }),
    ...(rules.length > 0 && { constraints }),
  };
}

/**
 * Returns a name such as "killer" or "6 × 6 diagonal jigsaw"; empty for a classic puzzle.
 * @param {PuzzleSpec} spec
 */
export function formatVariantName({ size, rules }) {
  return [size === CLASSIC_SIZE ? [] : `${size} × ${size}`, rules].flat().join(' ');
}
