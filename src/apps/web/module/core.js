// Runs jobs on pixels or text with the library's WebAssembly module.
import { ImageFileError, decodeImage, findMetadataSegments, isImageFile } from './image_file.js';
import { loadLibrary } from './library.js';

/** @import { Pixels } from './api.js' */
/** @import { Options } from './library.js' */
/** @typedef {Pixels | string | Uint8Array} Input pixels, text, or an image or text file */

const NULL_POINTER = 0;

const encoder = new TextEncoder();

/** Downloads and instantiates the module and the networks. */
export async function loadCore() {
  const { wasm, tesseractRuntime, copyToHeap, freeAllocations, checkReaderError, runJob } =
    await loadLibrary();

  // Video frames have their own reader, because opening any other input would reset the tracking.
  const stillReader = wasm.module_new_reader();
  const videoReader = wasm.module_new_reader();

  /**
   * Returns the pixels of `input` if it is an image file, and otherwise `input` itself.
   * @param {Input} input
   */
  function decodeInput(input) {
    if (!(input instanceof Uint8Array && isImageFile(input))) return input;
    const orientation = findMetadataSegments(input)
      .map((segment) => wasm.exif_get_orientation(copyToHeap(segment), segment.length))
      .find(Boolean);
    return decodeImage(tesseractRuntime, input, orientation ?? 0);
  }

  /**
   * @param {number} reader
   * @param {Input} input
   * @returns {number} a nine_error
   */
  function openInput(reader, input) {
    if (typeof input === 'string') input = encoder.encode(input);
    if (input instanceof Uint8Array) {
      return wasm.reader_open_memory(reader, copyToHeap(input), input.length, NULL_POINTER);
    }
    const { data, width, height } = input;
    const channels = data.length / (width * height);
    const isFrame = Number(reader === videoReader);
    return wasm.module_open_pixels(reader, copyToHeap(data), width, height, channels, isFrame);
  }

  return {
    /**
     * Runs one job to its end. Throws an Error with the library's message if the job fails.
     * @param {{input: Input, options: Options, isFrame?: boolean}} job
     * @returns {string[]} the records, as JSON
     */
    run({ input, options, isFrame }) {
      const reader = isFrame ? videoReader : stillReader;
      try {
        checkReaderError(reader, openInput(reader, decodeInput(input)));
        return [...runJob(reader, options)];
      } catch (error) {
        if (!(error instanceof ImageFileError)) throw error;
        const position = { source: options.source ?? '', page: 1, grid: 1 };
        return [JSON.stringify({ ...position, status: 'error', message: error.message })];
      } finally {
        wasm.reader_close(stillReader);
        freeAllocations();
      }
    },
  };
}
