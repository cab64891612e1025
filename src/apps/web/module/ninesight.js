// The public JavaScript interface, which api.d.ts declares and docs/javascript.md describes. Jobs
// run in a worker, so they never block the caller.
import { normalizeInput, normalizeOptions, normalizePixels } from './arguments.js';
import { startWorker } from './platform.js';

/** @import { AnyRecord, Command, GridRecord, Input, JobOptions, Reader } from './api.js' */

/** @typedef {{records?: string[], errorMessage?: string}} WorkerResponse */

/**
 * Returns the grids among `records`. Throws if one is an error, or if there is no grid.
 * @param {AnyRecord[]} records
 */
function getGridRecords(records) {
  const failure = records.find((record) => 'status' in record && record.status === 'error');
  if (failure && 'message' in failure) throw new Error(failure.message, { cause: failure });
  const grids = records.filter((record) => 'givens' in record);
  if (grids.length) return grids;
  const [cause] = records;
  const advice = cause && 'advice' in cause ? `: ${cause.advice}` : '';
  throw new Error(`no grid found${advice}`, { cause });
}

/** @param {GridRecord} record of a job with the option `format` */
function getRecordText(record) {
  if (typeof record.text === 'string') return record.text;
  throw new Error(`grid ${record.grid} has no such text: ${record.text_error}`, { cause: record });
}

/** Starts the worker, and returns the functions that send it a job and that stop it. */
function connectToWorker() {
  const worker = startWorker(terminate);
  /** @type {Set<(response: WorkerResponse) => void>} one handler for each unanswered message */
  const pendingHandlers = new Set();
  let terminationReason = '';

  /**
   * Stops the worker, and rejects every pending and future call.
   * @param {string} errorMessage
   */
  function terminate(errorMessage) {
    terminationReason = errorMessage;
    worker.terminate();
    for (const handleResponse of pendingHandlers) handleResponse({ errorMessage });
  }

  /**
   * @param {object | null} job null only waits until the worker has loaded
   * @returns {Promise<AnyRecord[]>}
   */
  function sendJob(job) {
    return new Promise((resolve, reject) => {
      if (terminationReason) throw new Error(terminationReason);
      const { port1, port2 } = new MessageChannel();
      worker.postMessage(job, [port2]);
      /** @param {WorkerResponse} response */
      function handleResponse({ records, errorMessage }) {
        pendingHandlers.delete(handleResponse);
        port1.close();
        if (records) resolve(records.map((line) => JSON.parse(line)));
        else reject(new Error(errorMessage));
      }
      pendingHandlers.add(handleResponse);
      port1.onmessage = ({ data }) => handleResponse(data);
    });
  }

  return { sendJob, terminate };
}

/** @type {typeof import('./api.js').createReader} */
export async function createReader() {
  const { sendJob, terminate } = connectToWorker();
  await sendJob(null).catch((error) => {
    terminate(error.message);
    throw error;
  });

  /**
   * @param {Input} input
   * @param {JobOptions} [options]
   */
  async function read(input, options) {
    const content = normalizeInput(input);
    const job = { options: normalizeOptions(options) };
    return sendJob({ ...job, input: content instanceof Promise ? await content : content });
  }

  /**
   * @param {Command} command
   * @returns {(input: Input, options?: JobOptions) => Promise<any[]>}
   */
  const bindCommand = (command) => (input, options) =>
    read(input, { ...options, command }).then(getGridRecords);

  /** @type {Reader} */
  const reader = {
    advice: '',
    read: /** @type {Reader['read']} */ (read),
    solve: bindCommand('solve'),
    check: bindCommand('check'),
    validate: bindCommand('validate'),
    hint: bindCommand('hint'),
    explain: bindCommand('explain'),
    rate: bindCommand('rate'),

    async formatText(input, format = 'line', options) {
      const records = await read(input, { ...options, format });
      return getGridRecords(records).map(getRecordText).join('\n');
    },

    async track(frame, options) {
      const [record] = await sendJob({
        input: normalizePixels(frame),
        options: normalizeOptions(options),
        isFrame: true,
      });
      if ('message' in record) throw new Error(record.message);
      reader.advice = ('advice' in record && record.advice) || '';
      return 'givens' in record ? record : null;
    },

    close: () => terminate('the reader is closed'),
  };
  return reader;
}
