// Detects an image file that is cut off. A browser decodes such a file without an error, and
// leaves the missing part blank.

const JPEG_START_OF_SCAN = 0xda;
const JPEG_END_OF_IMAGE = 0xd9;
const PNG_SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const PNG_CHUNK_OVERHEAD_BYTES = 12;
const GIF_TRAILER = 0x3b;

/** @type {(bytes: Uint8Array, offset: number) => string} */
const readTag = (bytes, offset) => String.fromCharCode(...bytes.subarray(offset, offset + 4));

/**
 * Segments are skipped by their length, because a thumbnail in one has its own end marker.
 * @param {Uint8Array} bytes
 */
function hasJpegEnd(bytes) {
  let offset = 2;
  while (bytes[offset] === 0xff && bytes[offset + 1] !== JPEG_START_OF_SCAN) {
    offset += bytes[offset + 1] === 0xff ? 1 : 2 + 256 * bytes[offset + 2] + bytes[offset + 3];
  }
  for (; offset < bytes.length; offset++) {
    if (bytes[offset] === 0xff && bytes[offset + 1] === JPEG_END_OF_IMAGE) return true;
  }
  return false;
}

/** @type {(bytes: Uint8Array, view: DataView) => boolean} */
function hasPngEnd(bytes, view) {
  for (
    let offset = PNG_SIGNATURE_BYTES;
    offset + PNG_CHUNK_OVERHEAD_BYTES <= bytes.length;
    offset += PNG_CHUNK_OVERHEAD_BYTES + view.getUint32(offset)
  ) {
    if (readTag(bytes, offset + 4) === 'IEND') return true;
  }
  return false;
}

/**
 * Whether `file` is a JPEG, PNG, WebP, GIF or BMP whose end is missing.
 * @param {Blob} file an image that the browser has decoded
 */
export async function isTruncated(file) {
  const view = new DataView(await file.arrayBuffer());
  const bytes = new Uint8Array(view.buffer);
  const tag = readTag(bytes, 0);
  if (tag.startsWith('\xff\xd8')) return !hasJpegEnd(bytes);
  if (tag === '\x89PNG') return !hasPngEnd(bytes, view);
  if (tag === 'RIFF') return view.getUint32(4, true) + 8 > bytes.length;
  if (tag === 'GIF8') return bytes.findLast(Boolean) !== GIF_TRAILER;
  return tag.startsWith('BM') && view.getUint32(2, true) > bytes.length;
}
