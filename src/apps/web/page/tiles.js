// The tiles of the lists of puzzles: buttons with a thumbnail and captions.
import { COLORS, PRINT_THEME, drawShapes } from './canvas_shapes.js';
import { parseCellName, range } from './cells.js';
import { createElement, getContext } from './dom.js';
import { EMPTY_GEOMETRY, computeMargins, fetchGeometries, geometryCache } from './geometry.js';
import { GridProjection } from './projection.js';
import { getDigit, getFilledDigit, getSymbol } from './records.js';
import { formatVariantName } from './spec.js';
import { capitalize } from './strings.js';

/** @import { GridRecord } from './records.js' */
/** @import { PuzzleSpec } from './spec.js' */

/**
 * @typedef {Pick<GridRecord, 'givens' | 'entries' | 'symbols'> & {markedCells?: string[]}}
 *   ThumbnailContent
 * @typedef {{canvas: HTMLCanvasElement, content: ThumbnailContent, spec: PuzzleSpec}} Thumbnail
 */

const CELL_PIXELS = 28;
const PADDING_CELLS = 0.05; // for the outer half of the frame's line
const BACKGROUND_COLOR = '#f6f4ef';
const MARK_COLOR = '#f7b4ae';

/** @type {Thumbnail[]} those that lack their geometry, and are not yet in a request */
const queuedThumbnails = [];

/** @param {Thumbnail} thumbnail */
function drawThumbnail({ canvas, content, spec }) {
  const { shapes } = geometryCache.get(spec) ?? EMPTY_GEOMETRY;
  const { left, top, total } = computeMargins(shapes, spec.size);
  const origin = [left + PADDING_CELLS, top + PADDING_CELLS];
  const projection = GridProjection.createUpright(spec.size, CELL_PIXELS, origin);
  canvas.width = canvas.height = Math.ceil((spec.size + total + 2 * PADDING_CELLS) * CELL_PIXELS);
  const context = getContext(canvas);
  context.fillStyle = BACKGROUND_COLOR;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = MARK_COLOR;
  for (const cell of (content.markedCells ?? []).map((name) => parseCellName(spec.size, name))) {
    const corner = projection.mapPoint(cell % spec.size, Math.floor(cell / spec.size));
    context.fillRect(...corner, CELL_PIXELS, CELL_PIXELS);
  }
  drawShapes(context, projection, shapes, PRINT_THEME);
  context.font = `600 ${CELL_PIXELS * 0.7}px ${getComputedStyle(document.body).fontFamily}`;
  context.textAlign = 'center';
  for (const cell of range(spec.size ** 2)) {
    const anchor = projection.mapPoint(
      (cell % spec.size) + 0.5,
      Math.floor(cell / spec.size) + 0.77,
    );
    context.fillStyle = getDigit(content.givens, cell) ? COLORS.given : COLORS.answer;
    context.fillText(getSymbol(content, getFilledDigit(content, cell)), ...anchor);
  }
}

/** Fetches the geometry of all queued thumbnails in one request, and redraws them. */
async function flushThumbnailQueue() {
  const thumbnails = queuedThumbnails.splice(0);
  // After a failure they keep only their digits. Opening one of the puzzles reports the error.
  await fetchGeometries(thumbnails.map(({ spec }) => spec)).catch(() => {});
  thumbnails.forEach(drawThumbnail);
}

/**
 * Returns a list item with `children`.
 * @param {(() => unknown) | undefined} onOpen if undefined, the item is no button
 * @param {HTMLElement[]} children
 */
export function createTextTile(onOpen, ...children) {
  const element = createElement(onOpen ? 'button' : 'div', {}, ...children);
  element.onclick = onOpen ?? null;
  return createElement('li', {}, element);
}

/**
 * Returns a list item for a puzzle.
 * @param {ThumbnailContent} content
 * @param {PuzzleSpec} spec
 * @param {() => unknown} onOpen
 * @param {HTMLElement[]} captions the lines under the thumbnail; a variant's name follows the first
 */
export function createTile(content, spec, onOpen, ...captions) {
  const thumbnail = { canvas: createElement('canvas', { 'aria-hidden': 'true' }), content, spec };
  drawThumbnail(thumbnail);
  if (!geometryCache.has(spec)) {
    if (!queuedThumbnails.length) queueMicrotask(flushThumbnailQueue);
    queuedThumbnails.push(thumbnail);
  }
  const variantName = capitalize(formatVariantName(spec));
  if (variantName) captions.splice(1, 0, createElement('span', { class: 'small' }, variantName));
  return createTextTile(onOpen, thumbnail.canvas, ...captions);
}
