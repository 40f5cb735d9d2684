// The colours that follow from a shop's accent, chosen so that text on it and in it can be read.

/** Above WCAG's 4.5 against white, since the page and its cards are not quite white. */
const TEXT_CONTRAST = 5.5;
const WHITE = [255, 255, 255];
const BLACK = [0, 0, 0];

/**
 * @param {HTMLElement} element
 * @param {string | undefined} accent like #1f5c4a; with none, the style sheet's own colours hold
 */
export function paintWith(element, accent) {
  const rgb = [1, 3, 5].map((at) => parseInt(accent?.slice(at, at + 2) ?? '0', 16));
  const ink = contrast(rgb, WHITE) >= contrast(rgb, BLACK) ? WHITE : BLACK;
  let asText = rgb;
  while (contrast(asText, WHITE) < TEXT_CONTRAST) asText = mix(asText, BLACK, 0.1);
  const colours = {
    '--accent': rgb,
    '--on-accent': ink,
    '--accent-hover': mix(rgb, ink === WHITE ? BLACK : WHITE, 0.18),
    '--accent-text': asText,
    // A pale button needs an edge to stand out from the page.
    '--accent-edge': contrast(rgb, WHITE) < 1.5 ? asText : rgb,
  };
  for (const [name, colour] of Object.entries(colours)) {
    element.style.setProperty(name, accent ? `rgb(${colour.map(Math.round).join(' ')})` : null);
  }
}

/** @type {(from: number[], to: number[], share: number) => number[]} */
const mix = (from, to, share) => from.map((channel, i) => channel + (to[i] - channel) * share);

/** @type {(a: number[], b: number[]) => number} */
function contrast(a, b) {
  const [darker, lighter] = [luminance(a), luminance(b)].sort((x, y) => x - y);
  return (lighter + 0.05) / (darker + 0.05);
}

/** @param {number[]} rgb */
function luminance(rgb) {
  const [r, g, b] = rgb
    .map((channel) => channel / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}
