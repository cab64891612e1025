// Runs the cell classifiers and the English model with Tesseract's WebAssembly build, as
// src/host/ocr does with the native one.
import { fetchBytes } from './platform.js';
import TesseractCore from './tesseract.js';

/**
 * @callback TextRecognizer
 * @param {Uint8Array} gray
 * @param {number} width
 * @param {number} layout a page segmentation mode
 * @returns {{text: string, confidence: number}} `confidence` is from 0 to 100
 */

/** @typedef {Awaited<ReturnType<typeof loadTesseract>>} TesseractRuntime */

/** In the order of `network_id` in src/core/recognition/classifier.h. */
const MODEL_URLS = {
  digits_small: new URL('./digits_small.traineddata', import.meta.url),
  digits_large: new URL('./digits_large.traineddata', import.meta.url),
  symbols: new URL('./symbols.traineddata', import.meta.url),
};
const TESSERACT_URL = new URL('./tesseract.wasm', import.meta.url);
const RGB_CHANNELS = 3;
// Constants from Tesseract's headers.
const OEM_LSTM_ONLY = 1;
const PSM_RAW_LINE = 13;
const RIL_SYMBOL = 4;
const COMMON_VARIABLES = { tessedit_do_invert: '0', user_defined_dpi: '300' };
const CLASSIFIER_VARIABLES = {
  lstm_choice_mode: '2',
  lstm_choice_iterations: '5',
  lstm_rating_coefficient: '1',
};

/** The JavaScript wrapper does not expose its memory, so this takes it from the instance. */
export async function loadTesseract() {
  const code = await WebAssembly.compile(await fetchBytes(TESSERACT_URL));
  /** @type {unknown[]} */
  let instanceExports = [];
  const tesseract = await TesseractCore({
    printErr() {},
    async instantiateWasm(imports, onInstantiated) {
      const instance = await WebAssembly.instantiate(code, imports);
      instanceExports = Object.values(instance.exports);
      onInstantiated(instance, code);
    },
  });
  const memory = instanceExports.find((item) => item instanceof WebAssembly.Memory);
  return { tesseract, memory: /** @type {WebAssembly.Memory} */ (memory) };
}

/**
 * @param {TesseractRuntime} runtime
 * @param {string} name
 * @param {Uint8Array} model
 * @param {Record<string, string>} [variables]
 */
function createEngine({ tesseract }, name, model, variables) {
  tesseract.FS.writeFile(`/${name}.traineddata`, model);
  const engine = new tesseract.TessBaseAPI();
  if (engine.Init('/', name, OEM_LSTM_ONLY)) throw new Error(`cannot load model ${name}`);
  engine.SetPageSegMode(PSM_RAW_LINE);
  for (const variable of Object.entries({ ...COMMON_VARIABLES, ...variables }))
    engine.SetVariable(...variable);
  return engine;
}

/**
 * @param {TesseractRuntime} runtime
 * @param {any} engine
 * @param {Uint8Array} bytes
 * @param {number} rowSize in bytes
 * @param {number} channels
 */
function setImage({ tesseract, memory }, engine, bytes, rowSize, channels) {
  const pixels = tesseract._malloc(bytes.length);
  new Uint8Array(memory.buffer).set(bytes, pixels);
  engine.SetImage(pixels, rowSize / channels, bytes.length / rowSize, channels, rowSize);
  tesseract._free(pixels);
}

/**
 * Returns the choices for the first symbol that `engine` has recognized.
 * @param {TesseractRuntime} runtime
 * @param {any} engine
 */
function listChoices({ tesseract }, engine) {
  /** @type {[number, number][]} */
  const choices = [];
  const result = engine.GetIterator();
  if (!tesseract.getPointer(result)) return choices;
  // Tesseract aborts if a ChoiceIterator is created where there is no symbol.
  if (!result.Empty(RIL_SYMBOL)) {
    const choice = new tesseract.ChoiceIterator(result);
    do choices.push([Number.parseInt(choice.GetUTF8Text(), 10), choice.Confidence()]);
    while (choice.Next());
    tesseract.destroy(choice);
  }
  tesseract.destroy(result);
  // Tesseract's three built-in classes have no numeric name.
  return choices.filter(([classIndex]) => !Number.isNaN(classIndex));
}

/**
 * Downloads the cell classifiers.
 * @param {Promise<TesseractRuntime>} runtimePromise
 */
export async function loadNetworks(runtimePromise) {
  const [runtime, ...models] = await Promise.all([
    runtimePromise,
    ...Object.values(MODEL_URLS).map(fetchBytes),
  ]);

  /**
   * @param {Uint8Array} model
   * @returns {TextRecognizer}
   */
  function createTextRecognizer(model) {
    const engine = createEngine(runtime, 'eng', model);
    return (gray, width, layout) => {
      engine.SetPageSegMode(layout);
      setImage(runtime, engine, gray, width, 1);
      const text = engine.Recognize(null) ? '' : engine.GetUTF8Text();
      return { text, confidence: engine.MeanTextConf() };
    };
  }

  const modelNames = Object.keys(MODEL_URLS);
  /** @type {any[]} each is created on first use, since text needs none and most images need two */
  const engines = [];

  /**
   * Classifies a gray `tile` of `side` x `side` bytes.
   * @param {number} network
   * @param {Uint8Array} tile
   * @param {number} side
   * @returns {[number, number][]} pairs of a class index and its confidence, with the best first
   */
  function runNetwork(network, tile, side) {
    engines[network] ??= createEngine(
      runtime,
      modelNames[network],
      models[network],
      CLASSIFIER_VARIABLES,
    );
    const engine = engines[network];
    // Three gray pixels are passed as one RGB pixel, because Tesseract normalizes gray ones.
    setImage(runtime, engine, tile, side, RGB_CHANNELS);
    if (engine.Recognize(null)) throw new Error('Tesseract failed on a cell');

    return listChoices(runtime, engine);
  }

  return { runNetwork, createTextRecognizer };
}
