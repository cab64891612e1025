// The engine that calls the HTTP API of `ninesight serve` (docs/http-api.md).
import { UserError, createInputError } from './errors.js';

/** @import { Engine, EngineRequest } from './engine_interface.js' */

const HTTP_SERVICE_UNAVAILABLE = 503;
const MAX_ATTEMPTS = 8;
const MAX_UPLOAD_BYTES = 64 * 2 ** 20;
// The longest interval without a record from the server. For a file, the upload time is added.
const TEXT_IDLE_TIMEOUT_MS = 8000;
const FILE_IDLE_TIMEOUT_MS = 30_000;
const MIN_UPLOAD_BYTES_PER_MS = 100;

/** @param {EngineRequest} request */
function getBody({ input }) {
  return typeof input === 'string' || input instanceof Blob ? input : input.file;
}

/** @param {EngineRequest} request */
function createHeaders({ password }) {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  return {
    Accept: 'application/x-ndjson',
    ...(token && { Authorization: `Bearer ${encodeURIComponent(token)}` }),
    ...(password && { 'Ninesight-Password': encodeURIComponent(password) }),
  };
}

/** @param {Response} response one with an error status */
async function parseErrorResponse(response) {
  const { error, message } = await response.json().catch(() => ({ error: 'offline' }));
  return error === 'unsupported-type' ? createInputError(message) : new UserError(error);
}

/**
 * Posts `request`, up to MAX_ATTEMPTS times while the server is busy. Rejects on an error status.
 * @param {string} route
 * @param {EngineRequest} request
 */
async function postRequest(route, request) {
  const body = getBody(request);
  if (body instanceof Blob && body.size > MAX_UPLOAD_BYTES) throw new UserError('too-large-upload');
  const query = new URLSearchParams(
    Object.entries(request.options ?? {}).map(([name, value]) => [name, String(value)]),
  );
  const init = { method: 'POST', headers: createHeaders(request), body, signal: request.signal };
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(`api/v1/${route}?${query}`, init);
    if (response.ok) return response;
    if (response.status !== HTTP_SERVICE_UNAVAILABLE || attempt === MAX_ATTEMPTS) {
      throw await parseErrorResponse(response);
    }
    const delaySeconds = Number(response.headers.get('Retry-After'));
    await new Promise((resolve) => setTimeout(resolve, delaySeconds * 1000));
  }
}

/**
 * Yields the lines of the body of `response` as they arrive.
 * @param {Response} response
 */
async function* readLines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let partialLine = '', chunk; (chunk = await reader?.read()) && !chunk.done;) {
    const lines = (partialLine + chunk.value).split('\n');
    partialLine = lines.pop() ?? '';
    yield* lines;
  }
}

/**
 * Starts an idle timer. The returned `signal` aborts when the timer expires, or when the signal of
 * `request` aborts.
 * @param {EngineRequest} request
 */
function startIdleTimer(request) {
  const body = getBody(request);
  const timeoutMs =
    body instanceof Blob
      ? FILE_IDLE_TIMEOUT_MS + body.size / MIN_UPLOAD_BYTES_PER_MS
      : TEXT_IDLE_TIMEOUT_MS;
  const controller = new AbortController();
  let timerId = 0;
  const cancel = () => clearTimeout(timerId);
  function restart() {
    cancel();
    timerId = setTimeout(() => controller.abort(), timeoutMs);
  }
  restart();
  const signal = AbortSignal.any([controller.signal, request.signal ?? []].flat());
  return { signal, restart, cancel };
}

/**
 * Throws an AbortError if the caller aborted `request`, and otherwise a UserError.
 * @param {unknown} error
 * @param {EngineRequest} request
 * @returns {never}
 */
function throwRequestError(error, request) {
  request.signal?.throwIfAborted();
  throw error instanceof UserError ? error : new UserError('offline');
}

/** @type {Engine} */
export const engine = {
  async runCommand(command, request) {
    const { signal, restart, cancel } = startIdleTimer(request);
    const options = {
      ...(request.input instanceof Blob && { any_size: true }),
      ...request.options,
    };
    try {
      const response = await postRequest(command, { ...request, options, signal });
      const pageCount = Number(response.headers.get('Ninesight-Pages'));
      const records = [];
      for await (const line of readLines(response)) {
        signal.throwIfAborted();
        restart();
        const record = JSON.parse(line);
        if (request.onRecord) request.onRecord(record, pageCount);
        else records.push(record);
      }
      return records;
    } catch (error) {
      return throwRequestError(error, request);
    } finally {
      cancel();
    }
  },

  // This has no timeout, because the server sends nothing until a solved book is complete.
  async renderFile(route, request) {
    try {
      const response = await postRequest(route, request);
      const warning = response.headers.get('Ninesight-Warning');
      if (warning) request.onWarning?.(warning);
      return await response.blob();
    } catch (error) {
      return throwRequestError(error, request);
    }
  },
};
