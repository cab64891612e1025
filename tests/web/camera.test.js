// The static app's live camera in Chromium, with a synthetic video as the camera.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchChromium } from '../../samples/autofill/browser.js';
import {
  APP_DIRECTORY,
  NEWSPAPER_PATH,
  PUZZLE,
  SOLUTION,
  serveDirectory,
  createFile,
  waitUntil,
} from './support.js';
import { visitPage } from './user.js';

/** Writes a two-second loop of a photo that shifts and rotates. */
const VIDEO_SCRIPT = `
from math import cos, pi, sin
photo = Image.open("${NEWSPAPER_PATH}").convert("YCbCr").resize((460, 460), Image.LANCZOS)
with open(path, "wb") as video:
    video.write(b"YUV4MPEG2 W480 H640 F15:1 Ip A1:1 C420jpeg\\n")
    for phase in (2 * pi * n / 30 for n in range(30)):
        frame = Image.new("YCbCr", (480, 640), (90, 128, 128))
        frame.paste(photo, (10, 90))
        shift = (8 * sin(phase), 20 * cos(phase))
        y, *chroma = frame.rotate(2 * sin(phase), Image.BILINEAR, translate=shift,
                                   fillcolor=(90, 128, 128)).split()
        video.write(b"FRAME\\n" + y.tobytes() + b"".join(c.reduce(2).tobytes() for c in chroma))`;

/** Runs in the page: counts the overlay's pixels that have the blue of an answer. */
function countAnswerPixels() {
  const canvas = document.querySelector('#live-overlay');
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((red, index) => index % 4 === 0 && data[index + 2] - red > 100).length;
}

/** Runs in the page: two lenses that film a blank wall, of which the second has a torch. */
function mockLenses() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 240, height: 320 });
  const context = Object.assign(canvas.getContext('2d'), { fillStyle: 'gray' });
  setInterval(() => context.fillRect(0, 0, canvas.width, canvas.height), 200);
  const lenses = ['wide', 'main'].map((id) => ({ kind: 'videoinput', deviceId: id, label: id }));
  window.tracks = [];
  navigator.mediaDevices.enumerateDevices = async () => lenses;
  navigator.mediaDevices.getUserMedia = async ({ video }) => {
    const deviceId = video.deviceId?.exact ?? 'wide';
    const stream = canvas.captureStream();
    const track = Object.assign(stream.getTracks()[0], {
      getSettings: () => ({ deviceId }),
      getCapabilities: () => (deviceId === 'main' ? { torch: true } : {}),
      applyConstraints: async ({ advanced }) => (track.isTorchOn = advanced[0].torch),
    });
    window.tracks.push(track);
    return stream;
  };
}

describe('the live camera', () => {
  let browser, host;
  before(async () => {
    const videoPath = createFile('video.y4m', VIDEO_SCRIPT).path;
    const cameraFlags = [
      '--use-fake-device-for-media-stream',
      `--use-file-for-fake-video-capture=${videoPath}`,
    ];
    [browser, host] = await Promise.all([
      launchChromium(false, cameraFlags),
      serveDirectory(APP_DIRECTORY),
    ]);
  });
  after(async () => {
    host.stop();
    await browser.close();
  });

  async function trackAndFreeze(user, page) {
    await user.tap('Live camera');
    await user.waitForText('Choose Solve, Check or Hint', '#live-report');
    assert.equal(await page.evaluate(countAnswerPixels), 0, 'no answer is revealed');
    await user.tap('Hint');
    await user.waitForText('Look at', '#live-report');
    await user.tap('Solve');
    await waitUntil('the answer', async () => (await page.evaluate(countAnswerPixels)) > 2000);
    await user.checkView('app-camera');

    const track = await page.evaluateHandle(
      () => document.querySelector('video').srcObject.getTracks()[0],
    );
    await user.tap('Freeze the picture');
    assert.equal(await user.getBoard(), SOLUTION);
    assert.equal(await track.evaluate(({ readyState }) => readyState), 'ended');
    await user.checkView('app-frozen');
    await user.tapAndWait('Hide');
    assert.equal(await user.getBoard(), PUZZLE);
  }

  it('draws only the chosen answer, and freezes at a tap', () =>
    visitPage(browser, host.url, 'phone', trackAndFreeze, { permissions: ['camera'] }));

  it('switches the lens and the torch, and clears a stale error', () =>
    visitPage(browser, host.url, 'small', async (user, page) => {
      await page.evaluate(mockLenses);
      await user.tap('Live camera');
      await user.getButton('Switch lens').waitFor();
      assert.ok(await user.getButton('Torch').isHidden());
      await user.tap('Switch lens');
      await user.tap('Torch');
      assert.deepEqual(
        await page.evaluate('tracks.map((track) => [track.readyState, Boolean(track.isTorchOn)])'),
        [
          ['ended', false],
          ['live', true],
        ],
      );
      await user.checkView('app-lenses');
      await user.tap('Freeze the picture');
      await user.waitForText('No grid found', '#error-text');
      await user.getButton('Dismiss').waitFor({ state: 'hidden' });
    }));

  it('falls back to a photo without permission', () =>
    visitPage(browser, host.url, 'phone', async (user) => {
      await user.tap('Live camera');
      await user.waitForText('No live camera', '#live-report');
      await user.checkView('app-no-camera');
      await user.chooseFile(NEWSPAPER_PATH, 'Take a photo');
      assert.equal(await user.getBoard(), PUZZLE);
    }));
});
