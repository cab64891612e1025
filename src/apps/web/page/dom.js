// Helpers that find, create and update DOM elements.

/**
 * Returns the element of index.html with this `id`. Throws if it is missing or is not a `type`.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function getElement(id, type) {
  /** @type {Element | null} */
  const element = document.getElementById(id);
  const expectedType = type ?? HTMLElement;
  if (element instanceof expectedType) return /** @type {T} */ (element);
  throw new Error(`index.html has no ${expectedType.name} with the id "${id}"`);
}

/** @param {string} containerId */
export const getButtons = (containerId) => [...getElement(containerId).querySelectorAll('button')];

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function initElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Creates an HTML element. Strings in `children` become text nodes, and are never parsed as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const createElement = (tag, attributes, ...children) =>
  initElement(document.createElement(tag), attributes, children);

/**
 * Like `createElement`, in the SVG namespace.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const createSvgElement = (tag, attributes, ...children) =>
  initElement(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** @type {(severity: string, text: string) => HTMLElement} */
export const createBadge = (severity, text) =>
  createElement('small', { class: 'badge', 'data-severity': severity }, text);

/** @param {string} id of a symbol in icons.svg */
export const createIcon = (id) =>
  createSvgElement(
    'svg',
    { 'aria-hidden': 'true' },
    createSvgElement('use', { href: `icons.svg#${id}` }),
  );

/**
 * Sets an element's text only if it differs, so that a screen reader does not announce it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = getElement(id);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Sets `aria-disabled`. Unlike the `disabled` attribute, it does not remove the keyboard focus.
 * @param {HTMLElement} button
 * @param {boolean} isEnabled
 */
export function setEnabled(button, isEnabled) {
  button.ariaDisabled = String(!isEnabled);
}

/**
 * Returns the 2D context of `canvas`, with high-quality image scaling.
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function getContext(canvas, settings) {
  const context = canvas.getContext('2d', settings);
  if (!context) throw new Error(`no 2D context for a ${canvas.width} x ${canvas.height} canvas`);
  context.imageSmoothingQuality = 'high';
  return context;
}

/**
 * Assigning a size clears and reallocates a canvas, so this assigns only a different size.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function resizeCanvas(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
