import { html } from './html.js';

const STROKES = {
  alert: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7.5v5.5M12 16.5v.01',
  back: 'M14.5 6l-6 6 6 6',
  bag: 'M5.5 8h13l1 12.5h-15zM9 11V7a3 3 0 0 1 6 0v4',
  bolt: 'M13 3L5 13.5h6L10 21l9-11h-6z',
  box: 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2',
  close: 'M6 6l12 12M18 6L6 18',
  download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14',
  forward: 'M9.5 6l6 6-6 6',
  key: 'M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM11.2 12.3L20 3.5M16.5 7l3 3',
  mail: 'M4 6h16v12H4zM4 7l8 6 8-6',
  minus: 'M6 12h12',
  pause: 'M9 6v12M15 6v12',
  people: 'M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM3 20a6 6 0 0 1 12 0M16 5.2a3 3 0 0 1 0 5.6M18 14.8a6 6 0 0 1 3 5.2',
  play: 'M8 5.5v13l10-6.5z',
  plus: 'M6 12h12M12 6v12',
  receipt: 'M6 3h12v18l-3-2-3 2-3-2-3 2zM9.5 8h5M9.5 12h5',
  shield: 'M12 3l7.5 3v6c0 4.5-3 7.5-7.5 9-4.5-1.5-7.5-4.5-7.5-9V6zM9 12l2.2 2.2L15 10',
  tag: 'M4 4h8l8.5 8.5-8 8L4 12zM8.5 8.5v.01',
  truck: 'M3 6h11v10H3zM14 9h4l3 3.5V16h-7M7 16v2.5M17 16v2.5',
  upload: 'M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14',
};

/** @typedef {keyof typeof STROKES} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${STROKES[name]}></path></svg>`;
