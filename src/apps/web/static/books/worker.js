// The worker thread of one book. Each message is a request of static/book_reader.js, and transfers
// the port for its responses. Any message on that port cancels the request.
import { loadLibrary } from '../library.js';
import { Collection } from './collection.js';
import { InputError, fetchAsset } from './input.js';
import { writeOutput } from './outputs.js';

/** @import { BookSettings, OutputName } from '../engine_interface.js' */
/** @import { Page } from './collection.js' */

/**
 * @typedef {object} RequestContext
 * @property {AbortSignal} signal
 * @property {(records: object[]) => void} sendRecords
 */

/** @type {Collection} */
let collection;
/** @type {string | undefined} */
let bookPassword;

/** @param {string} text */
const parseJsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/**
 * Returns the records of `page` with its corrections, before the other pages have been read.
 * @param {Page} page
 * @param {BookSettings} settings
 * @param {AbortSignal} signal
 */
async function getCorrectedRecords(page, settings, signal) {
  const records = await collection.getRecords(page);
  const prefix = `page ${page.source.pageOffset + page.number},`;
  const corrections = settings.corrections
    .split('\n')
    .filter((line) => line.startsWith(prefix))
    .join('\n');
  if (!corrections) return records.map(({ json }) => json);
  return collection.useSession([page], { ...settings, corrections }, signal, (session) =>
    records.map((record) => session.writeRecord(page.source.index, page.number, record)),
  );
}

const handlers = {
  /** @param {{files: File[], password?: string}} request */
  async open({ files, password }) {
    const library = await loadLibrary(fetchAsset('eng.traineddata')).catch((error) => {
      throw new InputError('no-book-reader', error.message);
    });
    [collection, bookPassword] = [new Collection(library), password];
    await collection.addFiles(files, password);
    return collection.pages.length;
  },

  /**
   * Sends the records of each page, and then the findings, the sheets and the skipped checks.
   * @param {BookSettings} settings
   * @param {RequestContext} context
   */
  async check(settings, { signal, sendRecords }) {
    /** @param {any} location */
    const convert = (location) => collection.convertLocation(location);
    for (const page of collection.pages) {
      const records = await getCorrectedRecords(page, settings, signal);
      signal.throwIfAborted();
      sendRecords(records.map((json) => convert(JSON.parse(json))));
    }
    await collection.useSession(collection.pages, settings, signal, (session) => {
      const summary = JSON.parse(session.writeFile('summary.json'));
      const findings = parseJsonLines(session.writeFile('findings.jsonl'));
      sendRecords([
        ...findings.map((finding) => ({ ...finding, grids: finding.grids.map(convert) })),
        ...summary.sheets.map((/** @type {object} */ sheet) => ({ sheet: convert(sheet) })),
        ...[...summary.unchecked, ...summary.correction_errors].map((unchecked) => ({ unchecked })),
      ]);
    });
  },

  /** @param {{page: number}} request */
  async renderPage({ page }) {
    const {
      source: { input, failure },
      number,
    } = collection.pages[page - 1];
    return failure ? null : collection.useInput(input, () => input.renderPage(number));
  },

  /**
   * @param {BookSettings & {name: OutputName}} request
   * @param {RequestContext} context
   */
  createOutput: ({ name, ...settings }, { signal }) =>
    writeOutput(collection, name, { ...settings, password: bookPassword, signal }),
};

/** @typedef {keyof typeof handlers} RequestType */

// pdf.js also listens to this scope, and ignores the messages that are not its own.
addEventListener('message', async ({ data, ports: [port] }) => {
  const controller = new AbortController();
  port.onmessage = () => controller.abort();
  /** @type {RequestContext} */
  const context = {
    signal: controller.signal,
    sendRecords: (records) => port.postMessage({ records }),
  };
  try {
    port.postMessage({
      result: await handlers[/** @type {RequestType} */ (data.type)](data.request, context),
    });
  } catch (error) {
    port.postMessage({
      errorMessage: String(error),
      errorCode: error instanceof InputError ? error.code : undefined,
    });
  }
  port.close();
});
