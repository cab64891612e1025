// A BookReader that sends its file to the engine for each request.
import { engine } from './engine.js';

/** @import { BookReader, BookSettings, EngineOptions } from './engine_interface.js' */

/** @type {(settings: BookSettings) => EngineOptions} */
const getOptions = ({ corrections }) =>
  corrections ? { corrections } : /** @type {EngineOptions} */ ({});

/**
 * @param {File} input
 * @param {boolean} isPaged false for a text
 * @param {string} [password]
 * @returns {BookReader}
 */
export function createJobBookReader(input, isPaged, password) {
  return {
    canMark: false,
    outputNames: isPaged ? ['book.pdf', 'corrections.txt'] : [],
    async check(settings, signal, onRecord) {
      const options = { findings: true, captions: isPaged, ...getOptions(settings) };
      await engine.runCommand('solve', { input, password, options, signal, onRecord });
    },
    async renderPage(page, signal) {
      return (
        (await engine.renderFile?.('page', { input, password, options: { page }, signal })) ?? null
      );
    },
    async createOutput(name, settings, signal) {
      if (name === 'corrections.txt')
        return [{ blob: new Blob([settings.corrections], { type: 'text/plain' }) }];
      let warning;
      const onWarning = (/** @type {string} */ message) => void (warning = message);
      const request = { input, password, options: getOptions(settings), signal, onWarning };
      const blob = await engine.renderFile?.('book', request);
      return blob ? [{ blob, warning }] : [];
    },
    close() {},
  };
}
