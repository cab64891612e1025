// The controls of the constraint editor, which replace the keypad, and its pointer input.
import { createElement, getElement, setEnabled, setText } from './dom.js';
import { getErrorMessage } from './errors.js';
import { findCellAt, getConstraintCells, getDistance } from './sites.js';
import { getConstraintKey } from './spec.js';
import { capitalize } from './strings.js';

/** @import { ConstraintEditor, ConstraintValue } from './constraint_editor.js' */
/** @import { ConstraintType, Site } from './geometry.js' */

/** A pointer that moves this far, in cells, and into another cell, drags instead of tapping. */
const MIN_DRAG_DISTANCE = 0.4;
/** @type {Record<Site, string>} */
const INSTRUCTIONS = {
  cell: 'Tap its cell.',
  edge: 'Tap its edge, or drag across it.',
  vertex: 'Tap the corner between its four cells.',
  path: 'Drag along it, or tap its cells in order.',
  line: 'Drag along its row or column.',
  diagonal: 'Drag along its diagonal, away from the clue.',
};
const DIRECTED_EDGE_INSTRUCTION = 'Drag across it, from its open side.';

const typeSelect = getElement('constraint-type', HTMLSelectElement);
const valueInput = getElement('constraint-value', HTMLInputElement);

/** Identifies the constraint whose value is in `valueInput`. */
let valueKey = '';

/** @param {ConstraintType} type */
const formatTypeName = ({ name }) => capitalize(name.replace(/^an? /, ''));

/** @type {(type: ConstraintType) => ConstraintValue} */
function parseValue({ field }) {
  const text = valueInput.value.replace(/\D/g, '');
  if (field === 'digits') return { digits: [...text].map(Number).sort() };
  return field ? { sum: Number(text) } : {};
}

/**
 * Binds the controls to `editor`.
 * @param {ConstraintEditor} editor
 * @param {() => void} onClose
 */
export function buildConstraintPanel(editor, onClose) {
  const { types } = editor.puzzle.grid.geometry;
  typeSelect.replaceChildren(
    ...types.map((type) => createElement('option', { value: type.type }, formatTypeName(type))),
  );
  typeSelect.onchange = () => editor.setType(types[typeSelect.selectedIndex]);
  getElement('constraint-panel').onsubmit = (event) => {
    event.preventDefault();
    editor.submit(
      editor.puzzle.grid.findType(editor.selection ?? editor.type) ? parseValue(editor.type) : {},
    );
  };
  getElement('constraint-reverse').onclick = () => editor.reverseSelection();
  getElement('constraint-remove').onclick = () => editor.removeSelection();
  getElement('constraint-new').onclick = () => editor.startNew();
  getElement('constraint-cancel').onclick = () => editor.select();
  getElement('constraint-done').onclick = onClose;
}

/**
 * @param {ConstraintEditor} editor
 * @returns {[severity: string, text: string]}
 */
function createHelp(editor) {
  const { puzzle, selection, type, draftCells } = editor;
  const { grid, requestError, specError } = puzzle;
  if (requestError || specError) {
    return ['error', `${specError?.text ?? getErrorMessage(requestError)} Press Undo to go back.`];
  }
  if (selection) {
    const names =
      selection.line ?? getConstraintCells(grid, selection).map(grid.formatCellName).join(' ');
    const text = `${capitalize(grid.findType(selection)?.name ?? selection.type)} in ${names}.`;
    return editor.isSelectionUncertain
      ? ['warning', `${text} It is hard to read: compare it with the photo.`]
      : ['info', `${text} Choose another type above, or remove it.`];
  }
  if (draftCells)
    return [
      'info',
      `${type.field ? `Type its ${type.field}` : 'Tap more cells if it has any'}, and press Add.`,
    ];
  const instruction =
    type.site === 'edge' && type.directed ? DIRECTED_EDGE_INSTRUCTION : INSTRUCTIONS[type.site];
  return ['info', `${type.description} ${instruction} Tap a drawing to change it.`];
}

/** @param {ConstraintEditor} editor */
function renderValueInput({ selection, type, draftCells, puzzle }) {
  valueInput.hidden = valueInput.disabled = !type.field || !(selection || draftCells);
  valueInput.placeholder = valueInput.ariaLabel = capitalize(type.field ?? 'value');
  const { size } = puzzle.grid;
  valueInput.pattern = type.field === 'digits' ? `[ ,]*([1-${size}][ ,]*){1,4}` : ' *\\d{1,2} *';
  valueInput.title =
    type.field === 'digits' ? `One to four digits from 1 to ${size}` : 'A number below 100';
  const key = selection ? getConstraintKey(selection) : String(draftCells);
  if (key !== valueKey)
    valueInput.value = String(selection?.digits?.join('') ?? selection?.sum ?? '');
  valueKey = key;
}

/** @param {ConstraintEditor | undefined} editor undefined hides the panel */
export function renderConstraintPanel(editor) {
  getElement('constraint-panel').hidden = !editor;
  getElement('puzzle').toggleAttribute('data-editing-constraints', Boolean(editor));
  if (!editor) return;
  const { selection, type, pickedCells } = editor;
  const hadFocus = getElement('constraint-panel').contains(document.activeElement);
  const [severity, text] = createHelp(editor);
  getElement('constraint-help').dataset.severity = severity;
  setText('constraint-help', text);
  typeSelect.value = type.type;
  renderValueInput(editor);
  const isConfirmable = editor.isSelectionUncertain || Boolean(selection && type.field);
  getElement('constraint-submit').hidden = !isConfirmable && !pickedCells.length;
  setText('constraint-submit', selection ? 'That is right' : 'Add');
  setEnabled(getElement('constraint-submit'), Boolean(selection || editor.draftCells));
  getElement('constraint-reverse').hidden = !selection || !type.directed;
  getElement('constraint-remove').hidden = !selection;
  getElement('constraint-new').hidden = !selection || editor.isSelectionUncertain;
  getElement('constraint-cancel').hidden = !pickedCells.length;
  if (hadFocus && !document.activeElement?.checkVisibility()) getElement('constraint-done').focus();
}

/**
 * Passes the taps and drags on `surface` to the editor, while one is open.
 * @param {HTMLElement} surface
 * @param {(event: PointerEvent) => number[]} getPoint in cells from the outer corner of r1c1
 * @param {() => ConstraintEditor | undefined} getEditor
 */
export function bindConstraintPointer(surface, getPoint, getEditor) {
  /** @type {{point: number[], isDrag: boolean} | undefined} */
  let gesture;
  surface.onpointerdown = (event) => {
    if (!getEditor() || !event.isPrimary || event.button) return;
    surface.setPointerCapture(event.pointerId);
    gesture = { point: getPoint(event), isDrag: false };
  };
  surface.onpointermove = (event) => {
    const editor = getEditor();
    if (!editor || !gesture || !event.isPrimary) return;
    const [{ grid }, point] = [editor.puzzle, getPoint(event)];
    const hasLeftCell = findCellAt(grid, point) !== findCellAt(grid, gesture.point);
    if (!gesture.isDrag && hasLeftCell && getDistance(point, gesture.point) > MIN_DRAG_DISTANCE) {
      gesture.isDrag = true;
      editor.startDrag(gesture.point);
    }
    if (gesture.isDrag) editor.continueDrag(point);
  };
  surface.onpointerup = (event) => {
    if (!gesture || !event.isPrimary) return;
    if (gesture.isDrag) getEditor()?.endDrag();
    else getEditor()?.tapPoint(gesture.point);
    gesture = undefined;
  };
  surface.onpointercancel = () => (gesture = undefined);
}
