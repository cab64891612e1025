// The camera's video stream, with the buttons for its lens and its torch.
import { getElement } from './dom.js';
import { showToast } from './notifications.js';

const VIDEO_SIZE = { width: { ideal: 1280 }, height: { ideal: 960 } };

/**
 * The device that the user last chose. The browser's own choice may be a lens without autofocus.
 */
let preferredDeviceId = '';

export class Camera {
  #video;
  #signal;
  #onEnded;
  /** @type {MediaStreamTrack | undefined} */
  #track;

  /**
   * @param {HTMLVideoElement} video
   * @param {AbortSignal} signal stops the camera
   * @param {() => void} onEnded called if the stream ends for another reason
   */
  constructor(video, signal, onEnded) {
    this.#video = video;
    this.#signal = signal;
    this.#onEnded = onEnded;
    signal.addEventListener('abort', () => this.stop());
    getElement('switch-lens').hidden = getElement('torch').hidden = true;
  }

  /** Resolves when the video plays. Rejects if there is no camera, or no permission. */
  start() {
    return this.#openStream(
      preferredDeviceId
        ? { deviceId: { exact: preferredDeviceId } }
        : { facingMode: 'environment' },
    ).catch((error) => {
      if (!preferredDeviceId || this.#signal.aborted) throw error;
      preferredDeviceId = '';
      return this.#openStream({ facingMode: 'environment' });
    });
  }

  stop() {
    this.#track?.stop();
  }

  /** @param {MediaTrackConstraints} selector */
  async #openStream(selector) {
    this.stop(); // a phone cannot open two cameras at once
    const stream = await navigator.mediaDevices.getUserMedia({
      video: { ...VIDEO_SIZE, ...selector },
    });
    const [track] = stream.getTracks();
    this.#track = track;
    if (this.#signal.aborted) return this.stop();
    track.onended = this.#onEnded;
    this.#video.srcObject = stream;
    await this.#video.play();
    this.#setUpTorch(track);
    await this.#setUpLensSwitch(track);
  }

  /** @param {MediaStreamTrack} track */
  #setUpTorch(track) {
    const button = getElement('torch');
    // Chromium reports a boolean, and Safari a list of the supported values.
    const { torch } = /** @type {{torch?: boolean | boolean[]}} */ (track.getCapabilities());
    button.hidden = ![torch].flat().includes(true);
    button.ariaPressed = 'false';
    button.onclick = () => {
      const isOn = button.ariaPressed !== 'true';
      const setting = /** @type {MediaTrackConstraintSet} */ ({ torch: isOn });
      track.applyConstraints({ advanced: [setting] }).then(
        () => (button.ariaPressed = String(isOn)),
        () => showToast('The torch is not available now.'),
      );
    };
  }

  /** @param {MediaStreamTrack} track */
  async #setUpLensSwitch(track) {
    const devices = await navigator.mediaDevices.enumerateDevices();
    const lenses = devices.filter(({ kind }) => kind === 'videoinput');
    const index = lenses.findIndex(({ deviceId }) => deviceId === track.getSettings().deviceId);
    const button = getElement('switch-lens');
    button.hidden = lenses.length < 2;
    button.onclick = async () => {
      button.onclick = null;
      // Tries each other lens in turn, and then the current one.
      for (const lens of [...lenses.slice(index + 1), ...lenses.slice(0, index + 1)]) {
        try {
          await this.#openStream({ deviceId: { exact: lens.deviceId } });
          preferredDeviceId = lens.deviceId;
          return showToast(lens.label);
        } catch {
          if (this.#signal.aborted) return;
        }
      }
      this.#onEnded();
    };
  }
}
