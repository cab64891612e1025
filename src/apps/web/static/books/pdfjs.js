// Runs pdf.js inside this worker, where there is no DOM. On the page, it would render on animation
// frames, which stop while the tab is hidden.
import {
  PDFDataRangeTransport,
  VerbosityLevel,
  getDocument,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
// This defines globalThis.pdfjsWorker, so pdf.js starts no thread.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { InputError, fetchAsset, releaseCanvas } from './input.js';

const RANGE_SIZE = 2 ** 16;
/** Matches the messages about page content that pdf.js could not decode. */
const DATA_LOSS_PATTERN =
  /flate stream|Invalid stream|Unterminated|Unable to decode image|decodeScan|end of the image data|ignoring (the rest of the image|sub-stream)|getOperatorList - ignoring (XObject|errors)/;

let dataLossCount = 0;
// pdf.js renders what it can of a corrupt page, and reports the loss only on the console.
console.warn = console.info = (message) =>
  void (dataLossCount += Number(DATA_LOSS_PATTERN.test(message)));

/** Returns a counter that increases whenever pdf.js skips corrupt content. */
export const getDataLossCount = () => dataLossCount;

class CanvasFactory {
  /** @type {(width: number, height: number) => object} */
  create(width, height) {
    const canvas = new OffscreenCanvas(width, height);
    return { canvas, context: canvas.getContext('2d', { willReadFrequently: true }) };
  }

  /** @type {(entry: {canvas: OffscreenCanvas}, width: number, height: number) => void} */
  reset({ canvas }, width, height) {
    Object.assign(canvas, { width, height });
  }

  /** @param {{canvas: OffscreenCanvas}} entry */
  destroy({ canvas }) {
    releaseCanvas(canvas);
  }

  /** @param {OffscreenCanvas} canvas */
  getNoAlphaContext(canvas) {
    return canvas.getContext('2d', { alpha: false, willReadFrequently: true });
  }
}

/** SVG filters need a DOM. Without them, pdf.js uses its fallbacks. */
class FilterFactory {
  addFilter = () => 'none';
  addAlphaFilter = () => 'none';
  addLuminosityFilter = () => 'none';
  addKnockoutFilter = () => 'none';
  destroy() {}
}

/** @type {Promise<Record<string, string>> | undefined} each CMap file in Base64, by its name */
let cmapsPromise;

/** Loads the fonts, decoders and CMaps that bundle.js puts beside this module. */
class BinaryDataFactory {
  /** @param {{filename: string}} request */
  async fetch({ filename }) {
    try {
      if (!filename.endsWith('.bcmap')) return await fetchAsset(filename);
      cmapsPromise ??= fetchAsset('cmaps.json').then((bytes) => new Response(bytes).json());
      return Uint8Array.from(atob((await cmapsPromise)[filename]), (byte) => byte.charCodeAt(0));
    } catch (error) {
      dataLossCount++;
      throw error;
    }
  }
}

/** Gives pdf.js the parts of a file that it asks for. */
export class FileTransport extends PDFDataRangeTransport {
  /** pdf.js retains all of them until its document is destroyed. */
  loadedByteCount = 0;
  #file;
  /** @type {(error: unknown) => void} rejects the latest promise of rejectOnReadError() */
  #reject = () => {};

  /** @param {File} file */
  constructor(file) {
    super(file.size, null);
    this.#file = file;
  }

  /**
   * Settles as `promise` does, but rejects if the file cannot be read, as after it has changed on
   * the disk. pdf.js would then wait forever.
   * @template T
   * @param {Promise<T>} promise
   * @returns {Promise<T>}
   */
  rejectOnReadError(promise) {
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      promise.then(resolve, reject);
    });
  }

  /** @type {(begin: number, end: number) => void} */
  requestDataRange(begin, end) {
    this.loadedByteCount += end - begin;
    this.#file
      .slice(begin, end)
      .bytes()
      .then(
        (bytes) => this.onDataRange(begin, bytes),
        () => this.#reject(new InputError('file-changed', 'the file has changed or moved')),
      );
  }
}

/**
 * Returns pdf.js's loading task.
 * @param {FileTransport} transport
 * @param {string} [password]
 */
export function loadDocument(transport, password) {
  return getDocument({
    range: transport,
    rangeChunkSize: RANGE_SIZE,
    disableAutoFetch: true,
    disableStream: true,
    password,
    verbosity: VerbosityLevel.INFOS,
    // Glyphs are drawn from their outlines, so the result does not depend on the installed fonts.
    disableFontFace: true,
    useWorkerFetch: false,
    CanvasFactory,
    FilterFactory,
    BinaryDataFactory,
  });
}
