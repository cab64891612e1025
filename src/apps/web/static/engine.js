// The engine of the static app, which calls the WebAssembly module. It replaces page/engine.js.
import { createDeviceBookReader } from './book_reader.js';
import { getContext } from './dom.js';
import { UserError } from './errors.js';
import { createReader } from './ninesight.js';
import { enableOfflineUse } from './offline.js';

/** @import { Engine, EngineRequest } from './engine_interface.js' */

const MAX_TEXT_BYTES = 2 ** 20;

/** @type {ReturnType<typeof createReader> | undefined} */
let readerPromise;

/** Loads the module once. If loading fails, the next call tries again. */
function getReader() {
  return (readerPromise ??= createReader().catch(() => {
    readerPromise = undefined;
    throw new UserError('no-reader');
  }));
}

/**
 * Converts `input` to a type that the module accepts.
 * @param {EngineRequest['input']} input a Blob is a file that the browser cannot decode as an image
 */
async function convertInput(input) {
  if (typeof input === 'string') return input;
  if (!(input instanceof Blob)) {
    return getContext(input.canvas).getImageData(0, 0, input.canvas.width, input.canvas.height);
  }
  if (input.size > MAX_TEXT_BYTES) {
    throw new UserError(input.type.startsWith('text/') ? 'too-large' : 'unsupported-type');
  }
  return input.bytes();
}

/** @type {Engine} */
export const engine = {
  async runCommand(command, { input, options, signal, onRecord }) {
    const content = await convertInput(input);
    const reader = await getReader();
    const sizeOption = input instanceof Blob && { 'any-size': true };
    const records = await reader.read(content, { command, ...sizeOption, ...options });
    signal?.throwIfAborted();
    if (!onRecord) return records;
    for (const record of records) onRecord(record, 1);
    return [];
  },

  openBook: createDeviceBookReader,

  async trackFrame(frame) {
    const reader = await getReader();
    return { record: await reader.track(frame, { shapes: true }), advice: reader.advice };
  },
};

// Load the reader first, so that this page has all its files before a new version replaces them.
// A load failure is reported when the reader is used.
getReader()
  .catch(() => {})
  .then(enableOfflineUse);
