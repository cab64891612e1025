// The interface of a file of a book. pdf_input.js and image_input.js implement it.
import { fetchBytes } from '../platform.js';

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {[number, number, number, number, number, number]} Matrix as in PDF
 * @typedef {{text: string, start: Point, end: Point, fontSize: number}} TextRun on one baseline
 * @typedef {{text: string, center: Point, extent: number, isReadOnly: boolean}} FormValue
 *
 * @typedef {object} DecodedPage positions are in the units of the records, as in supplied_page.h
 * @property {ImageData} pixels
 * @property {number} scale units per pixel of `pixels`
 * @property {number} readingScale units per pixel for recognition; 0 lets the library choose
 * @property {number} [height] of the page; required unless `readingScale` is 0
 * @property {boolean} isDamaged
 * @property {boolean} [isScan]
 * @property {boolean} [hasHigherResolution]
 * @property {TextRun[]} [textRuns]
 * @property {FormValue[]} [formValues]
 *
 * @typedef {object} BookInput its methods must not run concurrently; pages count from 1
 * @property {number} pageCount
 * @property {(page: number, resolutionFactor: number) => Promise<DecodedPage>} decodePage
 * @property {(page: number) => Promise<Blob>} renderPage returns an image for display
 * @property {() => Promise<void>} release frees the memory, until another method is called
 */

/** The largest canvas that Safari on iOS allows. */
export const MAX_CANVAS_PIXELS = 4096 * 4096;

/** @param {string} name of a file that bundle.js puts beside the worker */
export const fetchAsset = (name) => fetchBytes(new URL(name, location.href));

/** An input that cannot be opened. `code` is one of errors.js. */
export class InputError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * Returns the context of a new white canvas.
 * @param {number} width
 * @param {number} height
 */
export function createContext(width, height) {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error(`no 2D context for a ${width} x ${height} canvas`);
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  return context;
}

/**
 * Frees the pixels at once. The garbage collector does not count them, and may run too late.
 * @param {OffscreenCanvas} canvas
 */
export function releaseCanvas(canvas) {
  canvas.width = canvas.height = 0;
}

/**
 * Returns the pixels of `context`, and releases its canvas.
 * @param {OffscreenCanvasRenderingContext2D} context
 */
export function readPixelsAndRelease(context) {
  const pixels = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  releaseCanvas(context.canvas);
  return pixels;
}

/**
 * Encodes the pixels of `context`, and releases its canvas.
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {number} quality from 0 to 1
 */
export async function encodeJpegAndRelease({ canvas }, quality) {
  const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality });
  releaseCanvas(canvas);
  return jpeg;
}
