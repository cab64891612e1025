// The worker thread that runs the library. Each message is a job, or null to wait until loading
// ends, and transfers the port on which to send the response.
import { loadCore } from './core.js';
import { getParentPort } from './platform.js';

/** @type {ReturnType<typeof loadCore> | undefined} started by the first message */
let corePromise;

/** @param {MessageEvent} event */
getParentPort().onmessage = async ({ data: job, ports: [port] }) => {
  try {
    const core = await (corePromise ??= loadCore());
    port.postMessage({ records: job ? core.run(job) : [] });
  } catch (error) {
    port.postMessage({ errorMessage: error instanceof Error ? error.message : String(error) });
  }
  port.close();
};
