// The dialog with a link that opens the game in SudokuPad.
import { closeProgressDialog, runWithProgress, showChoiceDialog } from './dialogs.js';
import { getElement, setText } from './dom.js';
import { engine } from './engine.js';
import { UserError } from './errors.js';
import { copyToClipboard } from './export.js';
import { formatPuzzleText } from './puzzle_text.js';
import { isGridRecord } from './records.js';
import { capitalize } from './strings.js';

/** @import { Puzzle } from './puzzle.js' */

/**
 * The user follows the link from a dialog, because a browser blocks a tab that a script opens after
 * waiting for the engine. It never rejects: an error is shown in the banner.
 * @param {Puzzle} puzzle
 */
export function showSudokuPadLink(puzzle) {
  return runWithProgress('Writing the link…', async (signal) => {
    const request = {
      input: formatPuzzleText(puzzle, true),
      options: { format: 'sudokupad' },
      signal,
    };
    const record = (await engine.runCommand('read', request)).find(isGridRecord);
    const url = record?.text;
    if (!url) {
      throw new UserError(
        'no-link',
        `${capitalize(record?.text_error ?? 'SudokuPad cannot open this puzzle')}.`,
      );
    }
    const link = getElement('sudokupad-link', HTMLAnchorElement);
    link.href = url;
    getElement('link-warning').hidden = !record.text_warning;
    setText('link-warning', `${capitalize(record.text_warning ?? '')}.`);
    link.onclick = () => getElement('link-dialog', HTMLDialogElement).close();
    closeProgressDialog();
    showChoiceDialog('link-dialog', () => copyToClipboard(url, 'Copied the link'));
  });
}
