// What differs between browsers and Node.js: threads, and loading the module's files. Bundlers find
// those files only by the literal form `new URL('./name', import.meta.url)`.

/**
 * Returns a built-in module, or undefined outside Node.js. A bundler would try to resolve an
 * import.
 * @param {string} name
 * @returns {any}
 */
const getNodeModule = (name) => /** @type {any} */ (globalThis).process?.getBuiltinModule?.(name);

/**
 * Starts worker.js. In Node.js, only a pending response keeps the process alive, not the worker.
 * @param {(errorMessage: string) => void} onError called if the worker cannot start, or crashes
 * @returns {Pick<Worker, 'postMessage' | 'terminate'>}
 */
export function startWorker(onError) {
  const threads = getNodeModule('node:worker_threads');
  // An Electron renderer has both kinds of worker, but supports only the browser's.
  if (!threads || (globalThis.document && globalThis.Worker)) {
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onerror = () => onError('the reader could not be loaded');
    return worker;
  }
  // The URL is not in the literal form, or bundlers would emit worker.js a second time. Inherited
  // options such as --input-type would stop the worker from starting.
  const moduleUrl = import.meta.url;
  const worker = new threads.Worker(new URL('worker.js', moduleUrl), { execArgv: [] });
  worker.on('error', (/** @type {Error} */ error) => onError(`the reader failed: ${error}`));
  worker.unref();
  return worker;
}

/**
 * In the worker: returns the port on which the messages of its creator arrive.
 * @returns {Pick<MessagePort, 'onmessage'> | Window}
 */
export const getParentPort = () => getNodeModule('node:worker_threads')?.parentPort ?? globalThis;

/**
 * @param {URL} url of one of the module's files
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function fetchBytes(url) {
  const fileSystem = url.protocol === 'file:' && getNodeModule('node:fs/promises');
  if (fileSystem) return fileSystem.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot download ${url}: HTTP status ${response.status}`);
  return response.bytes();
}
