// Errors whose messages are shown to the user.
import { capitalize } from './strings.js';

/**
 * The messages by error code. The engine's own messages are written for programmers.
 * @type {Record<string, string>}
 */
const MESSAGES = {
  offline: 'No answer from ninesight. Is it still running, and on this network?',
  busy: 'ninesight is busy. Try again in a moment.',
  unauthorized:
    'This link is out of date. Scan the code that ninesight printed, or open its whole address.',
  password: 'That is not the password. Try again.',
  empty: 'That file is empty. Copy or save it again.',
  'unsupported-type':
    'That file is damaged, or of a kind that cannot be opened here. Try a JPEG or PNG, or a screenshot of it.',
  truncated: 'That file is cut off, so part of the picture is missing. Get a whole copy.',
  'no-puzzle':
    'There is no puzzle in that text. A classic one has 81 cells, with . or 0 for an empty one.',
  'too-large':
    'That file is too large for this page. Split it into smaller files, or run “ninesight batch” on it.',
  'too-large-upload':
    'That file is over this page’s limit of 64 MB. Split it into smaller files, or run “ninesight batch” on it.',
  'too-large-image': 'That picture is too large for this browser. Use a smaller copy.',
  'unsupported-book':
    'This app opens PDFs and pictures. Unpack a ZIP and choose all its files, or save a TIFF as a PDF.',
  'corrupt-pdf': 'That PDF is damaged or cut off. Get a whole copy, or export it again.',
  'unwritable-pdf':
    'This PDF can be read, but not written on. Save a copy from a PDF viewer, and open that.',
  'file-changed': 'The file has changed or moved since it was opened. Choose it again.',
  'no-book-reader':
    'The reader for books did not load. Go online and try again. After that, it works offline.',
  'no-reader':
    'The reader did not load. Go online and try again. If it still fails, this browser needs an update.',
  failed: 'Something went wrong. Try again.',
};

export class UserError extends Error {
  /**
   * @param {string} code an error code of the HTTP API, or one of the page's own
   * @param {string} [message] by default, the entry of MESSAGES for `code`
   */
  constructor(code, message) {
    super(message ?? MESSAGES[code] ?? MESSAGES.failed);
    this.code = code;
    this.hasDefaultMessage = message === undefined;
  }
}

/**
 * Creates the error for an input that the engine rejected. `engineMessage` is shown only if it
 * names a line of text or a limit, since the others are too technical for a player.
 * @param {string} engineMessage
 * @param {string} [fallbackMessage]
 */
export function createInputError(engineMessage, fallbackMessage) {
  const isUserFacing = /^line \d+: |over the limit/.test(engineMessage);
  const message = isUserFacing ? `${capitalize(engineMessage)}.` : fallbackMessage;
  return new UserError('unsupported-type', message);
}

/** @param {unknown} error */
export const isAbortError = (error) => error instanceof DOMException && error.name === 'AbortError';

/**
 * Returns the message to show for `error`. Anything but a UserError is logged to the console.
 * @param {unknown} error
 */
export function getErrorMessage(error) {
  if (error instanceof UserError) return error.message;
  console.error(error);
  return MESSAGES.failed;
}
