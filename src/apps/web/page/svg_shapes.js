// Draws a grid's shapes on the board as SVG. shapes.css styles them by kind and role.
import { createSvgElement, getElement } from './dom.js';
import { CAP_HEIGHT_RATIO } from './geometry.js';

/** @import { Shape } from './geometry.js' */
/** @import { Grid } from './grid.js' */

/** SVG units per cell. With 1, a browser's minimum font size would apply to the labels. */
const SCALE = 100;

/** The largest disc that is a dot, and not the background of a label. In cells. */
const MAX_DOT_RADIUS = 0.15;
/** These lie under the cells' digits and highlights. */
const BACKGROUND_ROLES = ['shade', 'gray', 'purple', 'green'];

/** @param {Shape} shape */
function createShapeElement(shape) {
  const attributes = { 'data-role': shape.role };
  if ('points' in shape) {
    const points = shape.points.map(([x, y]) => `${x * SCALE},${y * SCALE}`).join(' ');
    return shape.kind === 'fill'
      ? createSvgElement('polygon', { ...attributes, class: 'filled', points })
      : createSvgElement('polyline', { ...attributes, points });
  }
  const [x, y] = shape.centre.map((coordinate) => coordinate * SCALE);
  if (shape.kind === 'circle') {
    const className = !shape.filled ? '' : shape.radius <= MAX_DOT_RADIUS ? 'filled dot' : 'filled';
    const circle = { class: className, cx: x, cy: y, r: shape.radius * SCALE };
    return createSvgElement('circle', { ...attributes, ...circle });
  }
  const height = shape.height * SCALE;
  const label = { x, y: y + height / 2, 'font-size': height / CAP_HEIGHT_RATIO };
  return createSvgElement('text', { ...attributes, ...label }, shape.text);
}

/**
 * Replaces the board's two SVG layers. Shading lies under the cells' highlights, and the other
 * shapes over them. Cell lines are omitted, because the cell elements have borders.
 * @param {Grid} grid
 * @param {Shape[]} editorShapes drawn on top
 */
export function renderShapes(grid, editorShapes) {
  const visibleShapes = grid.getShapes().filter(({ role }) => role !== 'cell-line');
  const { background = [], foreground = [] } = Object.groupBy(
    [...visibleShapes, ...grid.createUncertaintyShapes(), ...editorShapes],
    ({ role }) => (BACKGROUND_ROLES.includes(role) ? 'background' : 'foreground'),
  );
  for (const [layerName, layerShapes] of Object.entries({ background, foreground })) {
    const layer = getElement(`${layerName}-shapes`, SVGSVGElement);
    layer.setAttribute('viewBox', `0 0 ${grid.size * SCALE} ${grid.size * SCALE}`);
    layer.replaceChildren();
    for (const shape of layerShapes) {
      const element = layer.appendChild(createShapeElement(shape));
      if ('width' in shape) element.style.strokeWidth = String(Number(shape.width) * SCALE);
    }
  }
  const frame = getElement('board-frame');
  for (const name of /** @type {const} */ (['left', 'top', 'total'])) {
    frame.style.setProperty(`--${name}-margin-cells`, String(grid.margins[name]));
  }
  frame.toggleAttribute('data-compact', grid.geometry.compact);
}
