// A PDF as an input, rendered by pdf.js. Its units are points of the page as displayed.
import { PasswordException, Util } from 'pdfjs-dist/legacy/build/pdf.mjs';
import {
  InputError,
  MAX_CANVAS_PIXELS,
  createContext,
  encodeJpegAndRelease,
  readPixelsAndRelease,
} from './input.js';
import { inspectImages, listFormValues, listTextRuns } from './pdf_content.js';
import { FileTransport, getDataLossCount, loadDocument } from './pdfjs.js';

/** @import { PDFDocumentProxy, PDFPageProxy, PageViewport } from 'pdfjs-dist' */
/** @import { BookInput, Matrix } from './input.js' */

const POINTS_PER_INCH = 72;
const JPEG_QUALITY = 0.9;
/** The document is opened again once its pages have loaded this much of the file. */
const MAX_RETAINED_BYTES = 32 * 2 ** 20;
/** A scan with more pixels per side than this multiple of the reading size is reduced by pdf.js. */
const MAX_SCAN_OVERSAMPLING = 2;
/** The library enlarges a coarse scan by at most this factor, and pdf.js does the rest. */
const MAX_SCAN_ENLARGEMENT = 8;

/**
 * @param {PDFPageProxy} page
 * @param {number} scale units per pixel. As in Poppler, /UserUnit is ignored.
 */
const getViewport = (page, scale) => page.getViewport({ scale: 1 / (scale * page.userUnit) });

/**
 * @param {PDFPageProxy} page
 * @param {number} scale units per pixel
 */
async function renderToContext(page, scale) {
  const viewport = getViewport(page, scale);
  const context = createContext(Math.round(viewport.width) || 1, Math.round(viewport.height) || 1);
  await page.render({ canvas: /** @type {any} */ (context.canvas), viewport }).promise;
  return context;
}

/**
 * Returns `scale`, increased if the page would not fit in a canvas.
 * @param {PageViewport} viewport
 * @param {number} scale units per pixel
 */
const limitScale = ({ width, height }, scale) =>
  Math.max(scale, Math.sqrt(((width + 1) * (height + 1)) / MAX_CANVAS_PIXELS));

/** @implements {BookInput} */
export class PdfInput {
  pageCount = 0;
  #file;
  #password;
  #getPageDpi;
  /** @type {{pdf: PDFDocumentProxy, transport: FileTransport, maxByteCount: number} | undefined} */
  #open;

  /**
   * @param {File} file
   * @param {string | undefined} password
   * @param {(longSide: number) => number} getPageDpi get_page_dpi() of the library
   */
  constructor(file, password, getPageDpi) {
    this.#file = file;
    this.#password = password;
    this.#getPageDpi = getPageDpi;
  }

  /** Sets `pageCount`. Rejects with an InputError. */
  async open() {
    if (this.#open && this.#open.transport.loadedByteCount <= this.#open.maxByteCount)
      return this.#open;
    await this.release();
    const transport = new FileTransport(this.#file);
    const task = loadDocument(transport, this.#password);
    try {
      const pdf = await transport.rejectOnReadError(task.promise);
      this.pageCount = pdf.numPages;
      return (this.#open = {
        pdf,
        transport,
        maxByteCount: transport.loadedByteCount + MAX_RETAINED_BYTES,
      });
    } catch (error) {
      task.destroy();
      if (error instanceof InputError) throw error;
      throw error instanceof PasswordException
        ? new InputError('password', 'the PDF needs a password')
        : new InputError('corrupt-pdf', 'the PDF is truncated or corrupt');
    }
  }

  async release() {
    await this.#open?.pdf.loadingTask.destroy();
    this.#open = undefined;
  }

  /**
   * A scan is decoded at its own resolution, so that the library resamples it as the program does.
   * @type {BookInput['decodePage']}
   */
  decodePage(pageNumber, resolutionFactor) {
    return this.#usePage(pageNumber, async (page, viewport) => {
      const initialLossCount = getDataLossCount();
      const readingScale = limitScale(viewport, this.#chooseScale(viewport) / resolutionFactor);
      const { scanScale, isOnlyScan } = await inspectImages(page, viewport);
      const scanOnlyScale = isOnlyScan ? scanScale : undefined;
      const scale = scanOnlyScale
        ? limitScale(
            viewport,
            Math.min(
              Math.max(scanOnlyScale, readingScale / MAX_SCAN_OVERSAMPLING),
              MAX_SCAN_ENLARGEMENT * readingScale,
            ),
          )
        : readingScale;
      const pixels = readPixelsAndRelease(await renderToContext(page, scale));
      return {
        pixels,
        scale,
        readingScale,
        height: viewport.height,
        isDamaged: getDataLossCount() > initialLossCount,
        isScan: scanScale !== undefined,
        hasHigherResolution: !scanOnlyScale || readingScale / scanOnlyScale > 1 + 1 / pixels.width,
        textRuns: await listTextRuns(page, viewport),
        formValues: await listFormValues(page, viewport),
      };
    });
  }

  /** @param {number} pageNumber */
  renderPage(pageNumber) {
    return this.#usePage(pageNumber, async (page, viewport) =>
      encodeJpegAndRelease(
        await renderToContext(page, limitScale(viewport, this.#chooseScale(viewport))),
        JPEG_QUALITY,
      ),
    );
  }

  /**
   * Returns the transformation from this input's units to the user space of a page.
   * @param {number} pageNumber
   */
  getDisplayMatrix(pageNumber) {
    return this.#usePage(
      pageNumber,
      async (_, { transform }) => /** @type {Matrix} */ (Util.inverseTransform(transform)),
    );
  }

  /** @param {PageViewport} viewport */
  #chooseScale({ width, height }) {
    return POINTS_PER_INCH / this.#getPageDpi(Math.max(width, height));
  }

  /**
   * Calls `action`, and then frees the decoded images and operators of the page.
   * @template T
   * @param {number} pageNumber
   * @param {(page: PDFPageProxy, viewport: PageViewport) => Promise<T>} action
   */
  async #usePage(pageNumber, action) {
    const { pdf, transport } = await this.open();
    const page = await transport.rejectOnReadError(pdf.getPage(pageNumber));
    try {
      return await transport.rejectOnReadError(action(page, getViewport(page, 1)));
    } finally {
      page.cleanup();
    }
  }
}
