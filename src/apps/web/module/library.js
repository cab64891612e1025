// Instantiates the library's WebAssembly module, and runs its jobs.
import { createHeap } from './heap.js';
import { loadNetworks, loadTesseract } from './networks.js';
import { fetchBytes } from './platform.js';

/** @import { Heap, WasmExports } from './heap.js' */
/** @import { TextRecognizer } from './networks.js' */
/** @typedef {Record<string, string | number | boolean>} Options the job options of ninesight.h */

const NINE_END = 1;
const WASI_SUCCESS = 0;
const WASI_NOT_SUPPORTED = 58;

const encoder = new TextEncoder();

/**
 * The system calls that wasi-libc links in with stdio and locales. The library opens no file, and
 * its environment is empty.
 */
const WASI_IMPORTS = {
  environ_get: () => WASI_SUCCESS,
  fd_close: () => WASI_NOT_SUPPORTED,
  fd_seek: () => WASI_NOT_SUPPORTED,
  fd_write: () => WASI_NOT_SUPPORTED,
  /** @param {number} status */
  proc_exit(status) {
    throw new Error(`the WebAssembly module exited with status ${status}`);
  },
};

/**
 * Returns the functions that the module imports.
 * @param {() => Uint8Array} getHeap called only once the module is instantiated
 * @param {Awaited<ReturnType<typeof loadNetworks>>} networks
 * @param {Uint8Array} [englishModel]
 */
function createImports(getHeap, { runNetwork, createTextRecognizer }, englishModel) {
  /** @type {TextRecognizer | undefined} created for the first caption that needs it */
  let textRecognizer;

  /** @param {number[]} outputs the addresses of two counts, which libc leaves uninitialized */
  function getEnvironmentSizes(...outputs) {
    for (const address of outputs) new DataView(getHeap().buffer).setUint32(address, 0);
    return WASI_SUCCESS;
  }

  /** @type {(...values: number[]) => number} tesseract_classify_tile() of browser_host.c */
  function classifyTile(network, tile, side, classIndexes, confidences, maxCount) {
    const pixels = getHeap().subarray(tile, tile + side * side);
    const choices = runNetwork(network, pixels, side).slice(0, maxCount);
    const view = new DataView(getHeap().buffer);
    for (const [index, [classIndex, confidence]] of choices.entries()) {
      view.setUint8(classIndexes + index, classIndex);
      view.setFloat32(confidences + index * Float32Array.BYTES_PER_ELEMENT, confidence, true);
    }
    return choices.length;
  }

  /** @type {(...values: number[]) => number} tesseract_recognize_text() of book_exports.c */
  function recognizeText(pixels, width, height, layout, output, outputSize) {
    textRecognizer ??= createTextRecognizer(/** @type {Uint8Array} */ (englishModel));
    const gray = getHeap().subarray(pixels, pixels + width * height);
    const { text, confidence } = textRecognizer(gray, width, layout);
    const { written } = encoder.encodeInto(
      text,
      getHeap().subarray(output, output + outputSize - 1),
    );
    getHeap()[output + written] = 0;
    return confidence;
  }

  return {
    tesseract: { classifyTile, recognizeText, hasEnglishModel: () => Boolean(englishModel) },
    wasi_snapshot_preview1: { ...WASI_IMPORTS, environ_sizes_get: getEnvironmentSizes },
  };
}

/**
 * @param {WasmExports} wasm
 * @param {Heap} heap
 */
function createJobRunner(wasm, { readString, copyToHeap, callWithOutputs }) {
  /**
   * Throws an Error with the message of `reader`, unless `errorCode` is NINE_OK.
   * @param {number} reader
   * @param {number} errorCode
   */
  function checkReaderError(reader, errorCode) {
    if (errorCode) throw new Error(readString(wasm.reader_get_error_message(reader)));
  }

  /**
   * Runs a job on the open input of `reader`, and yields each record as JSON. Throws an Error with
   * the library's message if the job fails.
   * @param {number} reader
   * @param {Options} options
   */
  function* runJob(reader, options) {
    const request = wasm.request_new();
    try {
      for (const [name, value] of Object.entries(options)) {
        if (wasm.request_set_option(request, copyToHeap(name), copyToHeap(String(value)))) {
          throw new Error(readString(wasm.module_get_request_error(request)));
        }
      }
      checkReaderError(reader, wasm.job_start(reader, request));
      for (;;) {
        const [errorCode, address] = callWithOutputs(1, (output) =>
          wasm.module_next_record(reader, output),
        );
        if (errorCode === NINE_END) return;
        checkReaderError(reader, errorCode);
        const record = readString(address);
        if (record) yield record;
      }
    } finally {
      wasm.request_free(request);
    }
  }

  return { checkReaderError, runJob };
}

/**
 * Downloads and instantiates the module and the networks.
 * @param {Promise<Uint8Array>} [englishModel] Tesseract's model, without which there is no OCR
 */
export async function loadLibrary(englishModel) {
  const runtimePromise = loadTesseract();
  const [code, networks, tesseractRuntime, englishBytes] = await Promise.all([
    fetchBytes(new URL('./ninesight.wasm', import.meta.url)),
    loadNetworks(runtimePromise),
    runtimePromise,
    englishModel,
  ]);
  const imports = createImports(() => heap.getHeap(), networks, englishBytes);
  const { instance } = await WebAssembly.instantiate(code, imports);
  const wasm = /** @type {WasmExports} */ (instance.exports);
  /** @type {Heap} */
  const heap = createHeap(wasm, /** @type {WebAssembly.Memory} */ (instance.exports.memory));
  wasm._initialize();
  return { wasm, tesseractRuntime, ...heap, ...createJobRunner(wasm, heap) };
}

/** @typedef {Awaited<ReturnType<typeof loadLibrary>>} Library */
