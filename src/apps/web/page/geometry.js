// Fetches and caches the geometry that the engine computes from a puzzle's rules: the shapes to
// draw, the cells of each constraint, and the cells that the grids of a samurai share.
import { range } from './cells.js';
import { engine } from './engine.js';
import { createInputError } from './errors.js';
import { SAMURAI_PART_COUNT, isGridRecord } from './records.js';
import { createRuleFields } from './spec.js';

/** @import * as api from './api.js' */
/** @import { PuzzleSpec } from './spec.js' */

/**
 * @typedef {api.Geometry} Geometry
 * @typedef {api.Shape} Shape
 * @typedef {api.ConstraintType} ConstraintType
 * @typedef {api.ConstraintType['site']} Site
 */

/** A label's `height` is that of its capitals, which is this fraction of the font size. */
export const CAP_HEIGHT_RATIO = 0.7;

/** @type {Geometry} the placeholder until the engine responds */
export const EMPTY_GEOMETRY = {
  shapes: [],
  constraints: [],
  types: [],
  switches: [],
  compact: false,
  areas: { regions: [] },
};

/** @type {WeakMap<PuzzleSpec, Geometry>} specs are immutable, so an entry never becomes stale */
export const geometryCache = new WeakMap();

/**
 * Returns an empty board with the rules of `spec` as JSON lines. The engine reads a samurai only as
 * five records, so the board is then repeated for each part.
 * @param {PuzzleSpec} spec
 */
function formatEmptyPuzzle(spec) {
  const partIndexes = spec.part === undefined ? [undefined] : range(SAMURAI_PART_COUNT);
  const givens = '.'.repeat(spec.size ** 2);
  return partIndexes
    .map((part) => JSON.stringify({ ...createRuleFields({ ...spec, part }), givens }))
    .join('\n');
}

/**
 * Returns the geometry of each of `specs`. Those that are not cached are fetched in one request, in
 * which equal specs appear once. Rejects if the engine fails.
 * @param {PuzzleSpec[]} specs
 */
export async function fetchGeometries(specs) {
  const missingSpecs = specs.filter((spec) => !geometryCache.has(spec));
  const specsByText = Map.groupBy(missingSpecs, formatEmptyPuzzle);
  const input = [...specsByText.keys()].join('\n');
  const records = input
    ? await engine.runCommand('read', { input, options: { shapes: true } })
    : [];
  for (const [text, equalSpecs] of specsByText) {
    const partRecords = records.splice(0, text.split('\n').length);
    for (const spec of equalSpecs) {
      const record = partRecords[spec.part ?? 0];
      if (record && 'status' in record && record.status === 'error') {
        throw createInputError(record.message ?? '', 'The rules of this puzzle are not supported.');
      }
      if (!record || !isGridRecord(record) || !record.geometry) {
        throw new Error(`expected a record with geometry, but got ${JSON.stringify(record)}`);
      }
      geometryCache.set(spec, record.geometry);
    }
  }
  return specs.map((spec) => /** @type {Geometry} */ (geometryCache.get(spec)));
}

/**
 * Returns how far `shapes` extend beyond each side of a grid of `size`, in cells.
 * @param {Shape[]} shapes
 * @param {number} size
 */
export function computeMargins(shapes, size) {
  const points = shapes.flatMap((shape) => {
    if ('points' in shape) return shape.points;
    // A label has up to two digits, so its half width is about 0.75 of its height.
    const extent = shape.kind === 'circle' ? shape.radius : 0.75 * shape.height;
    return [-extent, extent].map((offset) => shape.centre.map((n) => n + offset));
  });
  const [xs, ys] = [0, 1].map((axis) => [0, size, ...points.map((point) => point[axis])]);
  const [left, top] = [xs, ys].map((values) => Math.abs(Math.min(...values)));
  const [right, bottom] = [xs, ys].map((values) => Math.max(...values) - size);
  /** `total` is the larger of the two axes' sums, which a square view must add to `size`. */
  return { left, top, right, bottom, total: Math.max(left + right, top + bottom) };
}
