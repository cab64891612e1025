// Decodes image files with the Leptonica library that Tesseract's WebAssembly build contains.

/** @import { Pixels } from './api.js' */
/** @import { TesseractRuntime } from './networks.js' */

/** JPEG, PNG, GIF, WebP and BMP, in the first bytes of a file as Latin-1. */
const IMAGE_SIGNATURE = /^(\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|BM....\0{4})/s;
/** PDF, ZIP, TIFF, and HEIC or AVIF. */
const UNSUPPORTED_SIGNATURE = /^(%PDF-|PK[^ -~]{2}|II[*+]\0|MM\0[*+]|\0...ftyp)/s;
const SIGNATURE_SIZE = 12;
/** Leptonica's 32-bit pixels must fit in the memory of its module, which is at most 2 GB. */
const MAX_PIXELS = 250e6;
const HEADER_FIELD_COUNT = 6;
const WORD_SIZE = 4;
const WORD_BITS = 32;
const OPAQUE = 255;
const JPEG_APP1 = 0xffe1;
const JPEG_START_OF_SCAN = 0xffda;

/** The file is corrupt, too large, or of a format that only the native library reads. */
export class ImageFileError extends Error {}

/** @param {Uint8Array} bytes */
const getSignature = (bytes) => String.fromCharCode(...bytes.subarray(0, SIGNATURE_SIZE));

/**
 * Whether `bytes` is an image, as opposed to text. Throws for a format that only the native library
 * reads.
 * @param {Uint8Array} bytes
 */
export function isImageFile(bytes) {
  if (UNSUPPORTED_SIGNATURE.test(getSignature(bytes))) {
    throw new ImageFileError(
      'PDF, ZIP, TIFF, HEIC and AVIF are not supported here: pass decoded pixels',
    );
  }
  return IMAGE_SIGNATURE.test(getSignature(bytes));
}

/**
 * Returns the content of each APP1 segment, one of which may be EXIF; none if `bytes` is no JPEG.
 * @param {Uint8Array} bytes
 */
export function findMetadataSegments(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const segments = [];
  for (let offset = 2; offset + 4 <= bytes.length && bytes[offset] === 0xff;) {
    const marker = view.getUint16(offset);
    if (marker === JPEG_START_OF_SCAN) break;
    const end = offset + 2 + view.getUint16(offset + 2);
    if (marker === JPEG_APP1) segments.push(bytes.subarray(offset + 4, end));
    offset = end;
  }
  return segments;
}

/**
 * Returns the colour of each sample value of `pix`, as 0xRRGGBBAA like Leptonica's 32-bit pixels.
 * @param {TesseractRuntime} runtime
 * @param {any} pix of at most 8 bits per pixel
 */
function buildPalette({ tesseract, memory }, pix) {
  const maxValue = 2 ** pix.d - 1;
  if (tesseract.getPointer(pix.colormap)) {
    const colors = new Uint32Array(memory.buffer, pix.colormap.array, pix.colormap.n);
    return colors.map((argb) => (argb << 8) | (argb >>> 24));
  }
  return Uint32Array.from({ length: maxValue + 1 }, (_, value) => {
    const level = pix.d === 1 ? 1 - value : value / maxValue; // in a bitmap, 1 is black
    return Math.round(level * OPAQUE) * 0x01010100 + OPAQUE;
  });
}

/**
 * Copies `pix` to upright RGBA pixels.
 * @param {TesseractRuntime} runtime
 * @param {any} pix
 * @param {number} orientation as in EXIF, or 0
 * @returns {Pixels}
 */
function convertPix(runtime, pix, orientation) {
  const { w: columnCount, h: rowCount, d: depth, wpl: wordsPerRow } = pix;
  const words = new Uint32Array(runtime.memory.buffer, pix.data, wordsPerRow * rowCount);
  const palette = depth < WORD_BITS ? buildPalette(runtime, pix) : null;
  const defaultAlpha = pix.spp === WORD_SIZE ? 0 : OPAQUE;

  const isTransposed = orientation >= 5;
  const [width, height] = isTransposed ? [rowCount, columnCount] : [columnCount, rowCount];
  const columnStep = [2, 3, 6, 7].includes(orientation) ? -1 : 1;
  const rowStep = [3, 4, 7, 8].includes(orientation) ? -width : width;
  const origin = (columnStep < 0 ? width - 1 : 0) + (rowStep < 0 ? (height - 1) * width : 0);
  const [stepX, stepY] = isTransposed ? [rowStep, columnStep] : [columnStep, rowStep];

  const output = new DataView(new ArrayBuffer(WORD_SIZE * width * height));
  for (let y = 0; y < rowCount; y++) {
    for (let x = 0, bit = 0; x < columnCount; x++, bit += depth) {
      const word = words[y * wordsPerRow + Math.trunc(bit / WORD_BITS)];
      // The first sample of a word is in its high bits.
      const color = palette
        ? palette[(word << (bit % WORD_BITS)) >>> (WORD_BITS - depth)]
        : word | defaultAlpha;
      output.setUint32(WORD_SIZE * (origin + x * stepX + y * stepY), color);
    }
  }
  return { data: new Uint8Array(output.buffer), width, height };
}

/**
 * Decodes the first frame of an image file. Throws if it is corrupt or too large.
 * @param {TesseractRuntime} runtime
 * @param {Uint8Array} bytes
 * @param {number} orientation as in EXIF, or 0
 */
export function decodeImage(runtime, bytes, orientation) {
  const { tesseract, memory } = runtime;
  // One allocation holds the outputs of pixReadHeaderMem(), and then the file.
  const header = tesseract._malloc(HEADER_FIELD_COUNT * WORD_SIZE + bytes.length);
  if (!header) throw new ImageFileError(`out of memory: cannot allocate ${bytes.length} bytes`);
  const outputs = Array.from({ length: HEADER_FIELD_COUNT }, (_, i) => header + i * WORD_SIZE);
  const file = header + HEADER_FIELD_COUNT * WORD_SIZE;
  const getHeader = () => new Uint32Array(memory.buffer, header, HEADER_FIELD_COUNT);
  let pix = 0;
  try {
    getHeader().fill(0);
    new Uint8Array(memory.buffer).set(bytes, file);
    tesseract._pixReadHeaderMem(file, bytes.length, ...outputs);
    const [, width, height] = getHeader();
    if (width * height > MAX_PIXELS) {
      throw new ImageFileError(
        `an image of ${width} x ${height} is over the limit of ${MAX_PIXELS} pixels`,
      );
    }
    pix = tesseract._pixReadMem(file, bytes.length);
    if (!pix) throw new ImageFileError('the image file is corrupt or truncated');
    return convertPix(runtime, tesseract.wrapPointer(pix, tesseract.Pix), orientation);
  } finally {
    getHeader()[0] = pix;
    if (pix) tesseract._pixDestroy(header);
    tesseract._free(header);
  }
}
