// A photo or a scan as a one-page input. Its units are the pixels of the upright image.
import { isTruncated } from '../truncation.js';
import {
  MAX_CANVAS_PIXELS,
  createContext,
  encodeJpegAndRelease,
  readPixelsAndRelease,
} from './input.js';

/** @import { BookInput } from './input.js' */

const MAX_RENDERED_PIXELS = 4_000_000;
const JPEG_QUALITY = 0.85;

/** @implements {BookInput} */
export class ImageInput {
  pageCount = 1;
  #file;

  /** @param {File} file */
  constructor(file) {
    this.#file = file;
  }

  async decodePage() {
    const { context, scale } = await this.#draw(MAX_CANVAS_PIXELS);
    const isDamaged = await isTruncated(this.#file);
    return { pixels: readPixelsAndRelease(context), scale, readingScale: 0, isDamaged };
  }

  async renderPage() {
    return (await this.encodeJpeg()).jpeg;
  }

  /** Returns the upright image as a JPEG file, with its size in units. */
  async encodeJpeg() {
    const { context, width, height } = await this.#draw(MAX_RENDERED_PIXELS);
    return { jpeg: await encodeJpegAndRelease(context, JPEG_QUALITY), width, height };
  }

  async release() {}

  /** @param {number} maxPixels */
  async #draw(maxPixels) {
    const bitmap = await createImageBitmap(this.#file).catch(() => {
      throw new Error(
        'the file is damaged, or is neither a PDF nor an image that this browser can decode',
      );
    });
    const { width, height } = bitmap;
    const reduction = Math.max(1, Math.sqrt((width * height) / maxPixels));
    const [canvasWidth, canvasHeight] = [width, height].map(
      (side) => Math.floor(side / reduction) || 1,
    );
    const context = createContext(canvasWidth, canvasHeight);
    context.imageSmoothingQuality = 'high';
    context.drawImage(bitmap, 0, 0, canvasWidth, canvasHeight);
    bitmap.close();
    return { context, scale: width / canvasWidth, width, height };
  }
}
