// Draws shapes and text on a canvas through a grid's projection.
import { range } from './cells.js';
import { CAP_HEIGHT_RATIO } from './geometry.js';
import { CELL_UNITS } from './projection.js';

/** @import { Shape } from './geometry.js' */
/** @import { GridProjection } from './projection.js' */
/** @import { Point } from './records.js' */

/**
 * @typedef {object} ShapeStyle lengths are in cells
 * @property {string} color
 * @property {number} [width] of a line
 * @property {number[]} [dashes]
 * @property {boolean} [hasHalo] whether a line has a white outline
 * @property {boolean} [isOffset] whether a label is moved off the printed one
 *
 * @typedef {{line: ShapeStyle} & Record<string, ShapeStyle | null>} Theme the style of each role;
 *   null hides the role, and a role that is absent is drawn like `line`
 */

export const COLORS = {
  given: '#1b1e26',
  entry: '#5c616e',
  answer: '#1240cc',
  success: '#0c7a3c',
  warning: '#c46f00',
  error: '#d21c1c',
};

/** @type {Theme} the look of a printed puzzle */
export const PRINT_THEME = {
  shade: { color: '#d4d4d4' },
  gray: { color: '#c4c4c4' },
  purple: { color: '#e2bdf4' },
  green: { color: '#a5e3ae' },
  background: { color: '#fff' },
  'cell-line': { color: COLORS.given, width: 0.02 },
  line: { color: COLORS.given, width: 0.02 },
  'dashed-line': { color: COLORS.given, width: 0.02, dashes: [0.06, 0.05] },
  border: { color: COLORS.given, width: 0.06 },
};

const FONT_FAMILY = 'Inter, system-ui, sans-serif';
// A white outline keeps strokes and text legible on any paper and in any light.
const HALO_COLOR = '#fff';
const STROKE_HALO_RATIO = 13 / 6;
const TEXT_HALO_WIDTH = 7;
const DEFAULT_LINE_WIDTH = 0.03;
const CIRCLE_SEGMENT_COUNT = 32;
/** Lines are subdivided into segments of at most this many cells, to follow curved paper. */
const MAX_SEGMENT_LENGTH = 0.5;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} color
 * @param {number} width in the context's units
 */
export function strokeWithHalo(context, path, color, width) {
  context.lineCap = context.lineJoin = 'round';
  Object.assign(context, { strokeStyle: HALO_COLOR, lineWidth: width * STROKE_HALO_RATIO });
  context.stroke(path);
  Object.assign(context, { strokeStyle: color, lineWidth: width });
  context.stroke(path);
}

/**
 * @param {CanvasRenderingContext2D} context in local coordinates (projection.js)
 * @param {string} text
 * @param {string} color
 * @param {number} fontSize
 * @param {number[]} center
 */
export function drawText(context, text, color, fontSize, [x, y] = [0, 0]) {
  const baseline = y + (CAP_HEIGHT_RATIO * fontSize) / 2;
  Object.assign(context, { font: `600 ${fontSize}px ${FONT_FAMILY}`, textAlign: 'center' });
  Object.assign(context, {
    strokeStyle: HALO_COLOR,
    lineWidth: TEXT_HALO_WIDTH,
    lineJoin: 'round',
  });
  context.fillStyle = color;
  context.strokeText(text, x, baseline);
  context.fillText(text, x, baseline);
}

/**
 * Returns the vertices of a shape's outline, in cells.
 * @param {Exclude<Shape, {kind: 'label'}>} shape
 * @returns {Point[]}
 */
function getVertices(shape) {
  if (shape.kind === 'polyline') return shape.points;
  if (shape.kind === 'fill') return [...shape.points, shape.points[0]];
  const [x, y] = shape.centre;
  return range(CIRCLE_SEGMENT_COUNT + 1).map((index) => {
    const angle = (2 * Math.PI * index) / CIRCLE_SEGMENT_COUNT;
    return [x + shape.radius * Math.cos(angle), y + shape.radius * Math.sin(angle)];
  });
}

/**
 * Returns the path through `vertices` in pixels.
 * @param {GridProjection} projection
 * @param {number[][]} vertices in cells
 */
export function projectPath(projection, vertices) {
  const path = new Path2D();
  for (const [index, [endX, endY]] of vertices.entries()) {
    const [x, y] = vertices[Math.max(0, index - 1)];
    const segmentCount = Math.ceil(Math.hypot(endX - x, endY - y) / MAX_SEGMENT_LENGTH) || 1;
    for (let segment = 1; segment <= segmentCount; segment++) {
      const t = segment / segmentCount;
      path.lineTo(...projection.mapPoint(x + t * (endX - x), y + t * (endY - y)));
    }
  }
  return path;
}

/**
 * Returns a shift, in cells, to free space near a label. One in the top left corner of a cell moves
 * to the bottom left, and any other diagonally.
 * @param {Point} center
 */
function getLabelOffset([x, y]) {
  const isInCorner = x % 1 > 0.05 && y % 1 > 0.05 && y % 1 < 0.3;
  return isInCorner ? [0, 0.55] : [0.33, 0.33];
}

/**
 * @param {CanvasRenderingContext2D} context in pixels; its state is modified
 * @param {GridProjection} projection
 * @param {Shape} shape
 * @param {ShapeStyle} style
 */
function drawShape(context, projection, shape, style) {
  const { color, dashes = [] } = style;
  if (shape.kind === 'label') {
    const [x, y] = shape.centre;
    const [dx, dy] = style.isOffset ? getLabelOffset(shape.centre) : [0, 0];
    const transform = projection.getLocalTransform(x + dx, y + dy);
    context.setTransform(context.getTransform().multiply(transform));
    return drawText(context, shape.text, color, (CELL_UNITS * shape.height) / CAP_HEIGHT_RATIO);
  }
  const path = projectPath(projection, getVertices(shape));
  if (shape.kind === 'fill' || (shape.kind === 'circle' && shape.filled)) {
    context.fillStyle = color;
    return context.fill(path);
  }
  const { cellPixels } = projection;
  const width = ('width' in shape && shape.width) || (style.width ?? DEFAULT_LINE_WIDTH);
  if (style.hasHalo) return strokeWithHalo(context, path, color, width * cellPixels);
  context.setLineDash(dashes.map((length) => length * cellPixels));
  context.lineCap = dashes.length ? 'butt' : 'round';
  Object.assign(context, { strokeStyle: color, lineWidth: width * cellPixels, lineJoin: 'round' });
  context.stroke(path);
}

/**
 * @param {CanvasRenderingContext2D} context in the pixels of `projection`
 * @param {GridProjection} projection
 * @param {Shape[]} shapes
 * @param {Theme} theme
 */
export function drawShapes(context, projection, shapes, theme) {
  for (const shape of shapes) {
    const style = shape.role in theme ? theme[shape.role] : theme.line;
    if (!style) continue;
    context.save();
    drawShape(context, projection, shape, style);
    context.restore();
  }
}
