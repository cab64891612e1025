// Launches the installed Chromium, because playwright-core bundles no browser.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const EXECUTABLE_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/**
 * Uses the executable in the variable CHROMIUM, or else searches PATH. Throws if there is none.
 * @param {boolean} [isVisible]
 * @param {string[]} [args] additional command-line arguments
 */
export function launchChromium(isVisible = false, args = []) {
  const directories = process.env.PATH?.split(delimiter) ?? [];
  const executablePath =
    process.env.CHROMIUM ??
    EXECUTABLE_NAMES.flatMap((name) => directories.map((directory) => join(directory, name))).find(
      existsSync,
    );
  if (!executablePath)
    throw new Error('no Chromium found: install it, or set CHROMIUM to its path');
  return chromium.launch({ executablePath, headless: !isVisible, args });
}
