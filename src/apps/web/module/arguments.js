// Converts the arguments of the public interface to the forms that core.js accepts.

/** @import { Input, JobOptions, Pixels } from './api.js' */
/** @import * as core from './core.js' */
/** @import { Options } from './library.js' */

const CHANNEL_COUNTS = [1, 3, 4];

/**
 * Unlike instanceof, this also recognizes an object of another realm, such as an iframe.
 * @param {unknown} value
 */
const getTypeName = (value) => Object.prototype.toString.call(value).slice('[object '.length, -1);

/**
 * Returns a plain object, since the image classes of some libraries cannot be sent to a worker.
 * @param {Pixels} pixels
 */
export function normalizePixels({ data, width, height }) {
  if (!['Uint8Array', 'Uint8ClampedArray'].includes(getTypeName(data))) {
    throw new TypeError(`data must be a Uint8Array or Uint8ClampedArray, not ${getTypeName(data)}`);
  }
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw new TypeError(`width and height must be positive integers, not ${width} and ${height}`);
  }
  if (!CHANNEL_COUNTS.includes(data.length / (width * height))) {
    throw new TypeError(
      `data must have 1, 3 or 4 bytes for each of ${width} x ${height} pixels, not ${data.length} bytes`,
    );
  }
  return { data, width, height };
}

/**
 * Only a Blob gives a promise, so that other inputs are copied before the caller can change them.
 * @param {Input} input
 * @returns {core.Input | Promise<core.Input>}
 */
export function normalizeInput(input) {
  const value = /** @type {any} */ (input);
  switch (getTypeName(value)) {
    case 'String':
    case 'Uint8Array':
      return value;
    case 'ArrayBuffer':
      return new Uint8Array(value);
    case 'Blob':
    case 'File':
      return value.arrayBuffer().then(normalizeInput);
    case 'Array':
      return value[0]?.givens ? value.map(normalizeInput).join('\n') : JSON.stringify(value);
  }
  if (value?.givens) return JSON.stringify(value, omitResultField);
  if (value?.data) return normalizePixels(value);
  throw new TypeError(
    `the input must be pixels as {data, width, height}, text, the bytes of a file, rows of digits or a grid's record, not ${getTypeName(value)}`,
  );
}

/**
 * Omits the fields that are large enough to exceed the limit on a line of JSON input.
 * @this {object} the object that has the field
 * @param {string} name
 * @param {unknown} value
 */
function omitResultField(name, value) {
  return 'givens' in this && ['cells', 'steps', 'geometry'].includes(name) ? undefined : value;
}

/**
 * @param {JobOptions} [options]
 * @returns {Options} with the default command, and lists as text
 */
export function normalizeOptions(options) {
  const entries = Object.entries(options ?? {}).flatMap(([name, value]) => {
    if (!Array.isArray(value)) return value === undefined || value === null ? [] : [[name, value]];
    if (value.length) return [[name, value.join(name === 'corrections' ? '\n' : ',')]];
    return name === 'rules' ? [[name, 'classic']] : [];
  });
  return { command: 'read', ...Object.fromEntries(entries) };
}
