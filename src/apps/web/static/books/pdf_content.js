// Extracts the images, the text and the form values of a pdf.js page, in the units of a viewport.
import { OPS, Util } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { createContext } from './input.js';

/** @import { PDFPageProxy, PageViewport } from 'pdfjs-dist' */
/** @import { FormValue, Matrix, Point, TextRun } from './input.js' */

/** A smaller image is not a scan of the page. It is 4 inches, as in src/host/pdf/loader.c. */
const MIN_SCAN_POINTS = 288;
const INVISIBLE_TEXT_MODE = 3;
const PAINTING_OPERATORS = new Set(
  Object.entries(OPS).flatMap(([name, code]) =>
    /^(paint(?!FormXObject)|shadingFill|rawFillPath)/.test(name) ? code : [],
  ),
);

/**
 * @param {number[]} matrix
 * @param {number} x
 * @param {number} y
 * @returns {Point}
 */
const transformPoint = ([a, b, c, d, e, f], x, y) => [a * x + c * y + e, b * x + d * y + f];

/**
 * Returns the operators of `page`, from a rendering that skips them all. getOperatorList() has its
 * own cache, and would decode each image a second time.
 * @param {PDFPageProxy} page
 * @param {PageViewport} viewport
 */
async function listOperators(page, viewport) {
  /** @type {{fnArray: number[], argsArray: any[]}} */
  let operators = { fnArray: [], argsArray: [] };
  /** @type {any} */
  const operationsFilter = (/** @type {number} */ _, /** @type {any} */ list) => {
    operators = list;
    return false;
  };
  const canvas = /** @type {any} */ (createContext(1, 1).canvas);
  await page.render({ canvas, viewport, operationsFilter }).promise;
  return operators;
}

/**
 * @param {PDFPageProxy} page
 * @param {PageViewport} viewport
 * @returns {Promise<{scanScale?: number, isOnlyScan: boolean}>} `scanScale` is the units per pixel
 *   of the first image, if that is a scan. `isOnlyScan` is set if nothing else is visible.
 */
export async function inspectImages(page, viewport) {
  const { fnArray, argsArray } = await listOperators(page, viewport);
  let state = { matrix: viewport.transform, textMode: 0 };
  const savedStates = [];
  let paintCount = 0;
  /** @type {{width: number, height: number, scale: number} | undefined} */
  let image;
  for (const [index, operator] of fnArray.entries()) {
    const operands = argsArray[index];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) savedStates.push(state);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) {
      state = savedStates.pop() ?? state;
    } else if (operator === OPS.transform) {
      state = { ...state, matrix: Util.transform(state.matrix, operands) };
    } else if (operator === OPS.paintFormXObjectBegin && operands[0]) {
      state = { ...state, matrix: Util.transform(state.matrix, operands[0]) };
    } else if (operator === OPS.setTextRenderingMode) {
      state = { ...state, textMode: operands[0] };
    } else if (operator === OPS.paintImageXObject) {
      const [a, b, c, d] = state.matrix;
      const [, pixelWidth] = operands;
      const width = Math.hypot(a, b);
      image ??= { width, height: Math.hypot(c, d), scale: width / pixelWidth };
    }
    paintCount += Number(
      PAINTING_OPERATORS.has(operator) ||
        (operator === OPS.showText && state.textMode !== INVISIBLE_TEXT_MODE) ||
        (operator === OPS.constructPath && operands[0] !== OPS.endPath),
    );
  }
  if (!image || Math.min(image.width, image.height) < MIN_SCAN_POINTS) return { isOnlyScan: false };
  return { scanScale: image.scale, isOnlyScan: paintCount === 1 };
}

/**
 * A failure is not an error: captions are then read from the image.
 * @param {PDFPageProxy} page
 * @param {PageViewport} viewport
 * @returns {Promise<TextRun[]>}
 */
export async function listTextRuns(page, viewport) {
  const { items } = await page.getTextContent().catch(() => ({ items: [] }));
  return items.flatMap((item) => {
    if (!('str' in item) || !item.str.trim()) return [];
    const [a, b, c, d, x, y] = /** @type {Matrix} */ (
      Util.transform(viewport.transform, item.transform)
    );
    const advance = item.width / Math.hypot(a, b);
    return {
      text: item.str,
      start: [x, y],
      end: [x + a * advance, y + b * advance],
      fontSize: Math.hypot(c, d),
    };
  });
}

/**
 * Returns the displayed text of a widget, as pdf.js describes it.
 * @param {any} widget
 * @returns {string}
 */
function getFieldText({ fieldType, fieldValue, options, password }) {
  const [value] = [fieldValue].flat();
  if (typeof value !== 'string' || password) return '';
  if (fieldType === 'Ch') {
    return (
      options?.find((/** @type {any} */ option) => option.exportValue === value)?.displayValue ??
      value
    );
  }
  return fieldType === 'Tx' ? value : '';
}

/**
 * A comb field has a value for each character.
 * @param {PDFPageProxy} page
 * @param {PageViewport} viewport
 * @returns {Promise<FormValue[]>}
 */
export async function listFormValues(page, viewport) {
  const annotations = await page.getAnnotations().catch(() => []);
  return annotations.flatMap((widget) => {
    const text = widget.subtype === 'Widget' && !widget.hidden && getFieldText(widget);
    if (!text) return [];
    const [left, bottom, right, top] = widget.rect;
    const isComb = widget.comb && widget.maxLen > 1;
    const pitch = (right - left) / (isComb ? widget.maxLen : 1);
    return (isComb ? [...text].slice(0, widget.maxLen) : [text]).map((part, index) => ({
      text: part,
      center: transformPoint(viewport.transform, left + (index + 0.5) * pitch, (bottom + top) / 2),
      extent: Math.max(pitch, top - bottom),
      isReadOnly: Boolean(widget.readOnly),
    }));
  });
}
