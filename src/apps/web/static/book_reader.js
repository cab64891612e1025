// Opens PDFs and images in a worker of their own, whose files are downloaded only then.
import { UserError } from './errors.js';
import { cacheBookFiles } from './offline.js';

/** @import { RequestType } from './books/worker.js' */
/** @import { BookReader } from './engine_interface.js' */
/** @import { AnyRecord } from './records.js' */

/**
 * @param {File[]} files
 * @param {string} [password]
 * @returns {BookReader}
 */
export function createDeviceBookReader(files, password) {
  const worker = new Worker(new URL('books/worker.js', import.meta.url), { type: 'module' });
  const lifetime = new AbortController();
  /** @param {unknown} [reason] by default an AbortError */
  function close(reason) {
    worker.terminate();
    lifetime.abort(reason);
  }
  // An ErrorEvent is an uncaught exception. Any other event means that the script did not load.
  worker.onerror = (event) =>
    close(new UserError(event instanceof ErrorEvent ? 'failed' : 'no-book-reader'));

  /**
   * Rejects at once if `signal` aborts, although the worker first finishes its page.
   * @param {RequestType} type
   * @param {object} request
   * @param {AbortSignal} [signal]
   * @param {(records: AnyRecord[]) => void} [onRecords]
   * @returns {Promise<any>}
   */
  async function sendRequest(type, request, signal, onRecords) {
    const abortSignal = AbortSignal.any([lifetime.signal, signal ?? []].flat());
    abortSignal.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers();
    const { port1, port2 } = new MessageChannel();
    abortSignal.onabort = () => {
      port1.postMessage('cancel');
      reject(abortSignal.reason);
    };
    port1.onmessage = ({ data: { records, result, errorMessage, errorCode } }) => {
      if (records) onRecords?.(records);
      else if (errorMessage) reject(errorCode ? new UserError(errorCode) : new Error(errorMessage));
      else resolve(result);
    };
    worker.postMessage({ type, request }, [port2]);
    try {
      return await promise;
    } finally {
      abortSignal.onabort = null;
      port1.close();
    }
  }

  /** @type {Promise<number>} */
  const pageCountPromise = sendRequest('open', { files, password });
  pageCountPromise.then(cacheBookFiles, () => {}); // check() reports a failure

  return {
    canMark: true,
    outputNames: [
      'book.pdf',
      'report.html',
      'marks.csv',
      'results.csv',
      'puzzles.sdm',
      'results.jsonl',
      'findings.jsonl',
      'corrections.txt',
    ],
    async check(settings, signal, onRecord) {
      const pageCount = await pageCountPromise;
      await sendRequest('check', settings, signal, (records) => {
        for (const record of records) onRecord(record, pageCount);
      });
    },
    renderPage: (page, signal) => sendRequest('renderPage', { page }, signal),
    createOutput: (name, settings, signal) =>
      sendRequest('createOutput', { name, ...settings }, signal),
    close: () => close(),
  };
}
