// Runs the tests of one suite in a shared Chromium, against one host of the page.
import { after, before, it } from 'node:test';
import { launchChromium } from '../../samples/autofill/browser.js';
import { visitPage } from './user.js';

/**
 * Call it inside `describe`. It starts Chromium and `startHost` before the suite, and stops both
 * after it. The result has `browser` and `host` from then on. `contextOptions` go to `visitPage`.
 */
export function setUpSuite(startHost, contextOptions = {}) {
  const suite = {
    /** Adds a test that runs `steps` on a new visit to the page. */
    addScenario(title, device, steps, colorScheme = 'light') {
      const options = { ...contextOptions, colorScheme };
      it(`${title} (${device})`, () =>
        visitPage(suite.browser, suite.host.url, device, steps, options));
    },
  };
  before(async () => {
    [suite.browser, suite.host] = await Promise.all([launchChromium(), startHost()]);
  });
  after(async () => {
    suite.host.stop();
    await suite.browser.close();
  });
  return suite;
}
