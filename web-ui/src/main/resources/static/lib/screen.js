import { render } from './html.js';

/** @type {() => unknown} */
let view = () => '';
let scheduled = false;

/** Draws the screen again from the present state. Only what differs is touched, so focus and typing are kept. */
export function redraw() {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    render(view(), document.body);
  });
}

/** @param {() => unknown} wholeScreen */
export function show(wholeScreen) {
  view = wholeScreen;
  redraw();
}
