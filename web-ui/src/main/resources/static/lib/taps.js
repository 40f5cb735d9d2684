const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

/** @type {MouseEvent | undefined} */
let lastTap;

/**
 * Keeps two kinds of click from their buttons. One is on a button that is shown as busy; that has aria-disabled, since
 * a disabled button loses the keyboard's focus. The other is the second half of a double click, which would repeat
 * the action, or land on whichever button has appeared under the pointer. On a stepper every tap counts.
 * @param {MouseEvent} event
 */
export function screenClick(event) {
  const second = isSecondHalf(event);
  lastTap = event;
  const button = event.target instanceof Element && event.target.closest('button, .button');
  if (button && (button.getAttribute('aria-disabled') === 'true' || (second && !button.closest('.stepper')))) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** @param {MouseEvent} event not every browser counts a finger's taps in `detail` */
function isSecondHalf(event) {
  if (event.detail > 1) return true;
  if (!lastTap || !(event instanceof PointerEvent) || event.pointerType !== 'touch') return false;
  const distance = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY);
  return event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && distance < FINGER_PX;
}
