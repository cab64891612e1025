// Decodes an image file, and reduces it to a size that is fast to recognize, upload and store.
import { createElement, getContext } from './dom.js';
import { UserError } from './errors.js';

/**
 * @typedef {object} Photo
 * @property {HTMLCanvasElement} canvas with the EXIF orientation applied; records use its
 *   coordinates
 * @property {Blob} file the same image, encoded
 */

// A grid that spans a tenth of the image's width then has about 25 pixels per cell.
const MAX_PIXELS = 4_000_000;
/** A larger file is encoded again. */
const MAX_ORIGINAL_BYTES = 1_000_000;
const JPEG_QUALITY = 0.9;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} [mimeType]
 * @returns {Promise<Blob>}
 */
export async function encodeImage(canvas, mimeType = 'image/jpeg') {
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, mimeType, JPEG_QUALITY));
  if (!blob) throw new UserError('too-large-image');
  return blob;
}

/**
 * @param {Blob} file
 * @returns {Promise<Photo | null>} null unless `file` is an image that this browser can decode
 */
export async function loadPhoto(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  // Unlike drawing after the load event, decode() does not block the main thread.
  const isDecoded = await image.decode().then(
    () => true,
    () => image.naturalWidth > 0,
  );
  URL.revokeObjectURL(image.src);
  if (!isDecoded) return null;

  const scale = Math.min(1, Math.sqrt(MAX_PIXELS / (image.width * image.height)));
  const [width, height] = [image.width, image.height].map((side) => Math.round(side * scale) || 1);
  const canvas = createElement('canvas', { width, height });
  const context = getContext(canvas);
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);

  const canUseOriginal =
    scale === 1 &&
    file.size <= MAX_ORIGINAL_BYTES &&
    ['image/jpeg', 'image/png'].includes(file.type);
  return { canvas, file: canUseOriginal ? file : await encodeImage(canvas) };
}
