// Writes the output files of `batch` for a collection.
import { ImageInput } from './image_input.js';
import { PdfInput } from './pdf_input.js';

/** @import { BookSettings, OutputFile, OutputName } from '../engine_interface.js' */
/** @import { Collection } from './collection.js' */
/** @import { Session } from './session.js' */

/** A placeholder of book_session_write_file(). The library escapes the quotes of other text. */
const CROP_PATTERN = /(?<=src=")crop:(\d+\/\d+\/\d+)/;

/** @param {Blob} blob */
const encodeDataUrl = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/**
 * @param {Collection} collection
 * @param {Session} session
 */
async function writeReport({ sources, pages }, session) {
  const parts = session.writeFile('report.html').split(CROP_PATTERN);
  for (let index = 1; index < parts.length; index += 2) {
    const [sourceIndex, pageNumber, grid] = parts[index].split('/').map(Number);
    const crop = pages[sources[sourceIndex].pageOffset + pageNumber - 1].result?.crops[grid - 1];
    parts[index] = crop ? await encodeDataUrl(crop) : '';
  }
  return new Blob(parts, { type: 'text/html' });
}

/**
 * @param {Collection} collection
 * @param {Session} session
 */
async function writeRecords(collection, session) {
  const parts = [];
  for (const page of collection.pages) {
    const records = await collection.getRecords(page);
    parts.push(
      new Blob(
        records.map((record) => session.writeRecord(page.source.index, page.number, record)),
      ),
    );
  }
  return new Blob(parts, { type: 'application/jsonl' });
}

/**
 * Returns a marked copy of each PDF, and one PDF of all the images.
 * @param {Collection} collection
 * @param {Session} session
 * @param {{password?: string, signal: AbortSignal}} options
 * @returns {Promise<OutputFile[]>}
 */
async function writeBooks(collection, session, { password, signal }) {
  const { appendMarks, createImageBook } = await import('./pdf_writer.js');
  const outputs = [];
  /** @type {Parameters<typeof createImageBook>[0]} */
  const imagePages = [];
  for (const { index, file, name, input, failure } of collection.sources) {
    if (input instanceof PdfInput && !failure) {
      const pages = [];
      for (let number = 1; number <= input.pageCount; number++) {
        const marks = session.writeMarks(index, number);
        const matrix =
          marks && (await collection.useInput(input, () => input.getDisplayMatrix(number)));
        pages.push(matrix ? { marks, matrix } : null);
        signal.throwIfAborted();
      }
      outputs.push({
        sourceName: name,
        ...(await appendMarks(collection.library, file, password, pages)),
      });
    } else if (input instanceof ImageInput) {
      // The findings name an image that cannot be decoded.
      const image = await input.encodeJpeg().catch(() => null);
      if (image) imagePages.push({ ...image, marks: session.writeMarks(index, 1) });
    }
    signal.throwIfAborted();
  }
  return imagePages.length ? [...outputs, { blob: await createImageBook(imagePages) }] : outputs;
}

/**
 * @param {Collection} collection
 * @param {OutputName} name
 * @param {BookSettings & {password?: string, signal: AbortSignal}} options
 * @returns {Promise<OutputFile[]>}
 */
export async function writeOutput(collection, name, options) {
  if (name === 'corrections.txt') {
    const text = collection.convertCorrections(options.corrections);
    return [{ blob: new Blob([text], { type: 'text/plain' }) }];
  }
  return collection.useSession(collection.pages, options, options.signal, async (session) => {
    if (name === 'book.pdf') return writeBooks(collection, session, options);
    if (name === 'report.html') return [{ blob: await writeReport(collection, session) }];
    if (name === 'results.jsonl') return [{ blob: await writeRecords(collection, session) }];
    return [{ blob: new Blob([session.writeFile(name)], { type: 'application/octet-stream' }) }];
  });
}
