// A minimal WebDriver client for Debian's Firefox and WebKitGTK, which Playwright cannot drive.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { TEMP_DIRECTORY, waitUntil } from './support.js';

const WINDOW_SIZE = { width: 520, height: 860 };

/** Starts `command` with `home` as its HOME, and terminates its process group after `test`. */
function startProcess(test, home, command, args, environment = {}) {
  const env = { ...process.env, HOME: home, ...environment };
  const child = spawn(command, args, { env, stdio: 'ignore', detached: true });
  const exited = once(child, 'exit');
  test.after(() => {
    if (child.exitCode === null) process.kill(-child.pid, 'SIGTERM');
    return exited;
  });
}

/** `sendCommand` takes a command's name for Marionette, its path for HTTP, and its parameters. */
async function createBrowser(sendCommand) {
  await sendCommand('SetWindowRect', 'window/rect', WINDOW_SIZE);
  return {
    navigate: (url) => sendCommand('Navigate', 'url', { url }),
    evaluate: (code, ...args) =>
      sendCommand('ExecuteScript', 'execute/sync', {
        script: `return (${code})(...arguments)`,
        args,
        sandbox: null,
      }),
    takeScreenshot: () => sendCommand('TakeScreenshot', 'screenshot'),
    async click(selector) {
      const [id] = Object.values(
        await sendCommand('FindElement', 'element', { using: 'css selector', value: selector }),
      );
      await sendCommand('ElementClick', `element/${id}/click`, { id });
    },
  };
}

/** Yields Marionette's messages: JSON texts, each prefixed with its length and a colon. */
async function* readMessages(socket) {
  let bytes = Buffer.of();
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    const start = bytes.indexOf(':') + 1;
    if (!start || bytes.length < start + Number(bytes.subarray(0, start - 1))) continue;
    yield JSON.parse(bytes.subarray(start));
    bytes = Buffer.of();
  }
}

export async function startFirefox(test) {
  const home = mkdtempSync(join(TEMP_DIRECTORY, 'firefox-'));
  writeFileSync(join(home, 'user.js'), 'user_pref("marionette.port", 0);\n');
  startProcess(test, home, 'firefox-esr', [
    '--headless',
    '--marionette',
    '--no-remote',
    '--profile',
    home,
  ]);
  const port = await waitUntil('Firefox', async () =>
    Number(readFileSync(join(home, 'MarionetteActivePort'), 'utf8')),
  );
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  test.after(() => socket.destroy());
  const messages = readMessages(socket);
  await messages.next(); // the handshake
  let messageId = 0;
  async function sendCommand(name, _, parameters = {}) {
    const message = JSON.stringify([0, ++messageId, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) throw new Error(`${name}: ${error.message}`);
    return result?.value;
  }
  await sendCommand('NewSession');
  return createBrowser(sendCommand);
}

async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function startWebKit(test) {
  const [home, port] = [mkdtempSync(join(TEMP_DIRECTORY, 'webkit-')), await findFreePort()];
  // WebKitGTK has no headless mode, and Xvfb has no GPU for compositing.
  startProcess(test, home, 'xvfb-run', ['--auto-servernum', 'WebKitWebDriver', `--port=${port}`], {
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    TMPDIR: home,
  });
  async function sendRequest(path, parameters) {
    const request = parameters && { method: 'POST', body: JSON.stringify(parameters) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await waitUntil('WebKitWebDriver', () => sendRequest('status'));
  const { sessionId } = await sendRequest('session', { capabilities: {} });
  return createBrowser((_, path, parameters) =>
    sendRequest(`session/${sessionId}/${path}`, parameters),
  );
}
