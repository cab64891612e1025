// Recognizes one page of a book with the library, as src/job/supplied_page.h describes.
import { createContext, encodeJpegAndRelease } from './input.js';

/** @import { Library } from '../library.js' */
/** @import { BookInput, DecodedPage } from './input.js' */

/**
 * @typedef {object} StoredRecord
 * @property {string} json
 * @property {Uint8Array} [appearance] of a grid, for a session
 *
 * @typedef {object} PageResult
 * @property {StoredRecord[]} records
 * @property {Blob[]} crops a JPEG file for each grid, in order
 */

const RGBA_CHANNELS = 4;
const SMALL_PRINT_FACTOR = 2;
const CROP_JPEG_QUALITY = 0.7;

/**
 * Returns the result of a page that could not be read.
 * @param {string} source
 * @param {number} page
 * @param {string} message
 * @returns {PageResult}
 */
export function createFailedPage(source, page, message) {
  const json = JSON.stringify({ source, page, grid: 1, status: 'error', message });
  return { records: [{ json }], crops: [] };
}

/** @param {ImageData} pixels */
function encodeCrop(pixels) {
  const context = createContext(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  return encodeJpegAndRelease(context, CROP_JPEG_QUALITY);
}

export class PageReader {
  #library;
  #reader;

  /** @param {Library} library */
  constructor(library) {
    this.#library = library;
    this.#reader = library.wasm.module_new_book_reader();
  }

  /**
   * @param {BookInput} input
   * @param {string} source the name of `input` in the records
   * @param {number} pageNumber
   * @returns {Promise<PageResult>}
   */
  async readPage(input, source, pageNumber) {
    const decodedPage = await input.decodePage(pageNumber, 1);
    let result = this.#recognize(decodedPage, source, pageNumber);
    if (result.needsHigherResolution) {
      const finerPage = await input.decodePage(pageNumber, SMALL_PRINT_FACTOR).catch(() => null);
      // pdf.js caches decoded streams, so it may not report their damage again.
      const { isDamaged } = decodedPage;
      if (finerPage) result = this.#recognize({ ...finerPage, isDamaged }, source, pageNumber);
    }
    const { records, crops } = result;
    // A page without grids is normal in a book, so a damaged one must give an error instead.
    const warning = crops.length ? undefined : JSON.parse(records[0].json).warning;
    if (warning) return createFailedPage(source, pageNumber, warning);
    return { records, crops: await Promise.all(crops.map(encodeCrop)) };
  }

  /**
   * @param {DecodedPage} decodedPage
   * @param {string} source
   * @param {number} page
   */
  #recognize(decodedPage, source, page) {
    const { wasm, runJob, freeAllocations } = this.#library;
    try {
      this.#openPage(decodedPage, page);
      /** @type {StoredRecord[]} */
      const records = [];
      const crops = [];
      for (const json of runJob(this.#reader, { command: 'rate', captions: true, source, page })) {
        const appearance = this.#getAppearance();
        records.push({ json, appearance });
        if (appearance) crops.push(this.#createCrop());
      }
      const needsHigherResolution =
        decodedPage.hasHigherResolution && wasm.reader_has_small_cells(this.#reader);
      return { records, crops, needsHigherResolution };
    } finally {
      wasm.reader_close(this.#reader);
      freeAllocations();
    }
  }

  /**
   * @param {DecodedPage} page
   * @param {number} pageNumber
   */
  #openPage(page, pageNumber) {
    const { wasm, copyToHeap, freeAllocations, checkReaderError } = this.#library;
    const reader = this.#reader;
    /** @param {number} errorCode */
    const check = (errorCode) => checkReaderError(reader, errorCode);
    const { data, width, height } = page.pixels;
    check(
      wasm.module_open_pixels(
        reader,
        copyToHeap(data),
        width,
        height,
        RGBA_CHANNELS,
        Number(false),
      ),
    );
    freeAllocations();
    const flags = [page.isScan ?? false, page.isDamaged].map(Number);
    check(wasm.reader_describe_page(reader, pageNumber, page.scale, ...flags));
    check(wasm.reader_resample_page(reader, page.readingScale, page.height ?? 0));
    for (const { text, start, end, fontSize } of page.textRuns ?? []) {
      check(wasm.reader_add_text(reader, copyToHeap(text), ...start, ...end, fontSize));
    }
    for (const { text, center, extent, isReadOnly } of page.formValues ?? []) {
      check(
        wasm.reader_add_form_value(reader, copyToHeap(text), ...center, extent, Number(isReadOnly)),
      );
    }
  }

  /** Returns undefined unless the job's latest result is a grid. */
  #getAppearance() {
    const { wasm, getHeap, callWithOutputs } = this.#library;
    const [address, size] = callWithOutputs(1, (output) =>
      wasm.module_encode_appearance(this.#reader, output),
    );
    return address ? getHeap().slice(address, address + size) : undefined;
  }

  #createCrop() {
    const { wasm, getHeap, callWithOutputs } = this.#library;
    const [address, width, height, channels] = callWithOutputs(3, (output) =>
      wasm.module_create_crop(this.#reader, output),
    );
    if (!address) throw new Error('out of memory: cannot allocate the crop of a grid');
    const [heap, crop] = [getHeap(), new ImageData(width, height)];
    const { data } = crop;
    const channelStep = Number(channels > 1);
    for (let from = address, to = 0; to < data.length; from += channels, to += RGBA_CHANNELS) {
      data[to] = heap[from];
      data[to + 1] = heap[from + channelStep];
      data[to + 2] = heap[from + 2 * channelStep];
      data[to + 3] = 255;
    }
    wasm.free(address);
    return crop;
  }
}
