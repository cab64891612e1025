// The camera screen: runs the live view, and offers a photo if there is none.
import { Camera } from './camera.js';
import { getElement } from './dom.js';
import { engine } from './engine.js';
import { getErrorMessage } from './errors.js';
import { LiveView, renderLiveReport } from './live_view.js';

/** @import { Screen } from './router.js' */

/** @param {string} detail */
function showPhotoFallback(detail) {
  renderLiveReport({ severity: 'warning', title: 'No live camera', detail });
  getElement('camera').dataset.state = 'failed';
}

/** @param {AbortSignal} signal stops the camera */
async function runCamera(signal) {
  const video = getElement('video', HTMLVideoElement);
  const camera = new Camera(video, signal, () =>
    showPhotoFallback('The camera has stopped. A photo works as well.'),
  );
  try {
    await camera.start();
  } catch (error) {
    if (signal.aborted) return;
    const isDenied = error instanceof DOMException && error.name === 'NotAllowedError';
    return showPhotoFallback(
      isDenied
        ? 'Allow the camera in the browser’s settings, or take a photo.'
        : 'A photo works as well.',
    );
  }
  try {
    await new LiveView(video).processFrames(signal);
  } catch (error) {
    camera.stop();
    if (!signal.aborted) showPhotoFallback(getErrorMessage(error));
  }
}

/** @type {Screen} */
export const cameraScreen = {
  prepare(_id, signal) {
    if (!engine.trackFrame) return false;
    getElement('camera').dataset.state = 'live';
    getElement('freeze').onclick = null;
    getElement('live-overlay').hidden = true;
    const detail = 'No picture leaves this device.';
    renderLiveReport({ severity: 'info', title: 'Starting the camera…', detail });
    runCamera(signal);
    return true;
  },
};
