// The report of each mode, for a puzzle that has exactly one solution.
import { HINT_LEVELS, applyHint, needsCandidates } from './hints.js';
import { formatVariantName } from './spec.js';
import { capitalize, formatCount } from './strings.js';

/** @import { Mode, Puzzle } from './puzzle.js' */
/** @import { DigitKind } from './records.js' */
/** @import { Report, ReportAction } from './report.js' */

/** @typedef {(puzzle: Puzzle) => Report} ReportFactory */

/** More rules than this are named in a report's detail instead. */
const MAX_TITLE_RULES = 3;

/** @type {(puzzle: Puzzle, kind: DigitKind) => number} */
export const countDigits = (puzzle, kind) =>
  puzzle.findCells((content) => content.digit && content.kind === kind).length;

/** @param {Puzzle} puzzle */
const countEmptyCells = (puzzle) => puzzle.findCells(({ digit }) => !digit).length;

/** @type {(puzzle: Puzzle) => 'solve' | 'check'} */
export const getSuggestedMode = (puzzle) =>
  !countDigits(puzzle, 'entry') && countEmptyCells(puzzle) > 0 ? 'solve' : 'check';

/** @type {(puzzle: Puzzle) => ReportAction} */
const createHideAction = (puzzle) => ({
  label: 'Hide',
  icon: 'close',
  onClick: () => puzzle.setMode('read'),
});

/** @type {ReportFactory} */
function createReadReport(puzzle) {
  const [givenCount, entryCount] = [countDigits(puzzle, 'given'), countDigits(puzzle, 'entry')];
  const cageCount = puzzle.grid.cageSums.length;
  const { rules } = puzzle.spec;
  const hasManyRules = rules.length > MAX_TITLE_RULES;
  const variantName = hasManyRules ? `${rules.length} rules` : formatVariantName(puzzle.spec);
  const constraintCount = puzzle.spec.constraints.length;
  const ruleCount = constraintCount
    ? formatCount(cageCount + constraintCount, 'constraint')
    : formatCount(cageCount, 'cage');
  const title = [
    variantName && `${variantName}: `,
    cageCount + constraintCount && !givenCount ? ruleCount : formatCount(givenCount, 'clue'),
    entryCount ? ` and ${formatCount(entryCount, 'entry', 'entries')}` : '',
  ].join('');
  const detail =
    getSuggestedMode(puzzle) === 'check'
      ? 'Check your work without seeing any answers.'
      : 'It has one solution. See it, or take a hint.';
  const ruleText = hasManyRules ? ` The rules are ${rules.join(', ')}.` : '';
  return { severity: 'info', title: capitalize(title), detail: detail + ruleText };
}

/** @type {ReportFactory} */
function createSolveReport(puzzle) {
  const mistakeCount = puzzle.findMistakes().certain.length;
  const detail = mistakeCount
    ? `With ${formatCount(mistakeCount, 'correction')}.`
    : 'The only solution.';
  return { severity: 'success', title: 'Solved', detail, actions: [createHideAction(puzzle)] };
}

/** @type {ReportFactory} */
function createCheckReport(puzzle) {
  const { certain, possible } = puzzle.findMistakes();
  const actions = [createHideAction(puzzle)];
  if (certain.length) {
    const detail = `Look again at ${certain.map(puzzle.grid.formatCellName).join(', ')}.`;
    return { severity: 'error', title: formatCount(certain.length, 'mistake'), detail, actions };
  }
  if (possible.length) {
    const title = formatCount(possible.length, 'possible mistake');
    return { severity: 'warning', title, detail: '' };
  }
  const hasEntries = countDigits(puzzle, 'entry') > 0;
  if (puzzle.reading.kinds_unknown && !hasEntries) {
    const detail = 'Your entries look like the clues, so only the rules could be checked.';
    return { severity: 'success', title: 'No rule is broken', detail };
  }
  if (puzzle.parts.every((part) => !countEmptyCells(part) && !part.findMistakes().certain.length)) {
    return { severity: 'success', title: 'All correct', detail: 'Every cell is right. Well done!' };
  }
  const emptyCount = countEmptyCells(puzzle);
  if (!emptyCount) {
    return { severity: 'success', title: 'This grid is right', detail: 'Go on to another one.' };
  }
  if (!hasEntries) {
    return {
      severity: 'info',
      title: 'Nothing to check yet',
      detail: 'Tap a cell to write in it.',
    };
  }
  const detail = `${formatCount(emptyCount, 'cell')} to go.`;
  return { severity: 'success', title: 'Right so far', detail, actions };
}

/** @type {ReportFactory} */
function createHintReport(puzzle) {
  const level = puzzle.stepIndex;
  const step = puzzle.stepPlan?.steps[0];
  if (!step) return createCheckReport(puzzle);
  const title = level === HINT_LEVELS.location ? 'Hint' : capitalize(step.technique);
  if (level < HINT_LEVELS.move) {
    const label = level === HINT_LEVELS.location ? 'Tell me more' : 'Show the move';
    const actions = [
      { label, onClick: () => puzzle.setStepIndex(level + 1) },
      createHideAction(puzzle),
    ];
    return { severity: 'info', title, detail: step.where, actions };
  }
  const label = step.place ? 'Fill it in' : needsCandidates(step) ? 'Cross out' : 'Clear it';
  const actions = [{ label, onClick: () => applyHint(puzzle) }, createHideAction(puzzle)];
  return { severity: 'info', title, detail: step.lines ?? step.text, actions };
}

/** @type {ReportFactory} */
function createExplainReport(puzzle) {
  const { stepIndex } = puzzle;
  const steps = puzzle.stepPlan?.steps ?? [];
  const step = steps[stepIndex];
  if (!step) return createCheckReport(puzzle);
  /** @type {(label: string, index: number) => ReportAction} */
  const createStepAction = (label, index) => ({
    label,
    onClick: steps[index] && (() => puzzle.setStepIndex(index)),
    isRepeatable: true,
  });
  return {
    severity: 'info',
    title: `Step ${stepIndex + 1} of ${steps.length}`,
    detail: `${capitalize(step.technique)}. ${step.lines ?? step.text}`,
    actions: [
      { ...createStepAction('Previous', stepIndex - 1), icon: 'back' },
      createStepAction('Next', stepIndex + 1),
      createHideAction(puzzle),
    ],
  };
}

/** @type {Record<Mode, ReportFactory>} */
export const MODE_REPORTS = {
  read: createReadReport,
  solve: createSolveReport,
  check: createCheckReport,
  hint: createHintReport,
  explain: createExplainReport,
};
