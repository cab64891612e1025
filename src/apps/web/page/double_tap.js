// Suppresses the second click of a double tap. It would activate the same control again, or another
// one that the first click moved to that position.

const DOUBLE_TAP_INTERVAL_MS = 350;

/** @type {{time: number, x: number, y: number, control: Element | null} | undefined} */
let lastClick;

/** @type {(box: DOMRect, point: {x: number, y: number}) => boolean} */
const containsPoint = (box, { x, y }) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** @param {MouseEvent} event */
function filterClick(event) {
  const { target, detail: clickCount, timeStamp: time, clientX: x, clientY: y } = event;
  if (!clickCount || !(target instanceof Element)) return; // from the keyboard or a script
  const control = target.closest('button, canvas, [role=gridcell]');
  const isSecondTap =
    lastClick &&
    control &&
    (clickCount === 2 || time - lastClick.time < DOUBLE_TAP_INTERVAL_MS) &&
    containsPoint(control.getBoundingClientRect(), lastClick);
  const isRepeat = control === lastClick?.control && control?.hasAttribute('data-repeatable');
  if (isSecondTap && !isRepeat) {
    event.stopPropagation();
    event.preventDefault();
  } else {
    lastClick = { time, x, y, control };
  }
}

/** Applies to the whole page, except for repeated taps on a control with `data-repeatable`. */
export function suppressDoubleTaps() {
  addEventListener('click', filterClick, { capture: true });
  addEventListener('keydown', () => (lastClick = undefined));
}
