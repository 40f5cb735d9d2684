import { formatDuration, formatExactTime } from '../lib/clock.js';
import { html, svg } from '../lib/html.js';
import { formatCount } from '../lib/language.js';
import { t } from './text/index.js';

/** @typedef {{bucketSeconds: number, orders: {at: string, count: number}[]}} Timeline */

/** So that a sale's first orders are a bar and not a wall. */
const FEWEST_SLOTS = 20;

/** @param {Timeline} timeline oldest first; spans without orders may be left out */
export function ordersChart({ bucketSeconds, orders }) {
  const peak = Math.max(0, ...orders.map(({ count }) => count));
  if (!peak) return html`<p class="plot blank">${t.noOrdersYet}</p>`;
  const start = Date.parse(orders[0].at);
  /** @param {string} at */
  const slotOf = (at) => Math.round((Date.parse(at) - start) / 1000 / bucketSeconds);
  const slots = Math.max(FEWEST_SLOTS, slotOf(orders[orders.length - 1].at) + 1);
  const end = new Date(start + slots * bucketSeconds * 1000).toISOString();
  const all = orders.reduce((sum, { count }) => sum + count, 0);
  const summary = t.chartSummary(formatCount(all), formatCount(peak), formatDuration(bucketSeconds));
  const bars = orders.map(
    ({ at, count }) =>
      svg`<rect x=${slotOf(at) + 0.1} y=${peak - count} width="0.8" height=${count}><title>${formatExactTime(at)}: ${formatCount(count)}</title></rect>`,
  );
  return html`<p class="muted small">${summary}</p>
    <div class="chart">
      <div class="scale" aria-hidden="true"><span>${formatCount(peak)}</span><span>0</span></div>
      <svg class="plot" role="img" aria-label=${summary} viewBox="0 0 ${slots} ${peak}" preserveAspectRatio="none">
        ${bars}
      </svg>
      <div class="span"><span>${formatExactTime(orders[0].at)}</span><span>${formatExactTime(end)}</span></div>
    </div>`;
}
