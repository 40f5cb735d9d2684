import { formatTime } from '../lib/clock.js';
import { Form, Mistake } from '../lib/form.js';
import { html, nothing } from '../lib/html.js';
import { isRefusal, leaveToPoll, path, withQuery } from '../lib/http.js';
import { formatCount } from '../lib/language.js';
import { PagedList, poll, Remote } from '../lib/live.js';
import { Activity, announce } from '../lib/notices.js';
import { newKey } from '../lib/retry.js';
import { common } from '../lib/text/index.js';
import { ask, backLink, callout } from '../lib/widgets.js';
import { exportButton } from './download.js';
import { textOfUpTo, wholeNumber } from './inputs.js';
import { change, LIST_POLL_MS, read } from './operator.js';
import { figure, pagedTable, pageHead } from './parts.js';
import { openSearch } from './search.js';
import { t } from './text/index.js';

/** @typedef {{code: string, uses: number, used: number, createdAt: string}} Code */

const MOST_USES = 1_000_000;
const MOST_AT_ONCE = 10_000;
const words = t.codes;
const code = textOfUpTo(64);

/** @type {import('../lib/app.js').Page} */
export async function codesPage(visit) {
  const url = path`/sales/${visit.id}`;
  /** @type {import('../lib/types.js').Sale} */
  const sale = await read(url);
  const [totals, search] = await Promise.all([
    Remote.load(() => read(`${url}/code-totals`)),
    openSearch(visit, {
      address: `#${url}/codes`,
      parsers: { code },
      listFor: (terms) => /** @type {PagedList<Code>} */ (new PagedList(read, `${url}/codes`, terms)),
    }),
  ]);
  poll(visit.signal, LIST_POLL_MS, () => totals.refresh());
  const refresh = () => Promise.all([totals.refresh(), search.list().refresh()]).catch(leaveToPoll);
  const changing = new Activity();
  /** @param {string} text */
  const linkWith = (text) => withQuery(`${location.origin}${url}`, { code: text });

  const sharing = new Form(async (fields, element) => {
    const json = { code: fields.required('shared', code), uses: fields.required('uses', wholeNumber(1, MOST_USES)) };
    await change('POST', `${url}/codes`, { json }).catch((error) => {
      throw isRefusal(error, 'ALREADY_EXISTS') ? new Mistake(words.exists) : error;
    });
    element.reset();
    await refresh();
  });

  // It lasts until an answer has come, so that pressing again after none makes no second set.
  let key = newKey();
  const generating = new Form(async (fields, element) => {
    const count = fields.required('count', wholeNumber(1, MOST_AT_ONCE));
    await change('POST', `${url}/codes`, {
      json: { count, uses: 1 },
      headers: { 'Idempotency-Key': `${key} ${count}` },
    });
    key = newKey();
    element.reset();
    announce({ text: words.generated(formatCount(count)) });
    await refresh();
  });

  /** @param {Code} chosen */
  async function changeUses({ code, uses, used }) {
    const body = html`<div class="field">
      <label for="new-uses">${words.uses}</label>
      <input id="new-uses" name="uses" type="number" required min=${used} max=${MOST_USES} value=${uses} />
      <p class="hint">${words.usesHint(formatCount(used))}</p>
    </div>`;
    const answer = await ask({ title: code, body, yes: t.save, no: common.cancel, grave: false });
    if (answer)
      await changing.run(() =>
        change('PATCH', `${url}/codes`, { json: { code, uses: Number(answer.get('uses')) } }).then(refresh),
      );
  }

  async function withdrawAll() {
    if (
      await ask({
        title: words.withdrawQuestion,
        body: html`<p>${words.withdrawConsequence}</p>`,
        yes: words.withdraw,
        no: common.cancel,
      })
    )
      await changing.run(() => change('DELETE', `${url}/codes`).then(refresh));
  }

  /** @type {import('./parts.js').Column<Code>[]} */
  const columns = [
    [words.code, ({ code }) => html`<code class="secret">${code}</code>`],
    [words.link, ({ code }) => html`<span class="secret small">${linkWith(code)}</span>`],
    [words.used, ({ used, uses }) => `${formatCount(used)} / ${formatCount(uses)}`, 'number'],
    [t.keys.created, ({ createdAt }) => formatTime(createdAt), 'nowrap'],
    [
      t.action,
      (row) =>
        html`<button class="button" aria-disabled=${changing.busy} @click=${() => changeUses(row)}>
          ${words.changeUses}
        </button>`,
      'number',
    ],
  ];

  function view() {
    const { codes, uses, used } = totals.value;
    const { presaleOpensAt } = sale;
    const actions = html`${exportButton(`sales/${sale.id}/codes`, () => ({}))}
    ${uses > used ? html`<button class="button" aria-disabled=${changing.busy} @click=${withdrawAll}>${words.withdraw}</button>` : nothing}`;
    return html`${backLink(`#${url}`, sale.name)}
      ${pageHead(words.title, presaleOpensAt && words.intro(formatTime(presaleOpensAt)), codes && actions)}
      ${presaleOpensAt ? nothing : callout('', words.noPresale, html`<a class="button" href="#${url}/edit">${t.editSale}</a>`)}
      <dl class="figures">
        ${figure(words.count, formatCount(codes))} ${figure(words.members, formatCount(used))}
        ${figure(words.usesLeft, formatCount(uses - used))}
      </dl>
      <div class="panels">
        <form class="card stack" novalidate @submit=${sharing.submit}>
          <h2>${words.shared}</h2>
          ${sharing.field('shared', words.sharedCode, { hint: words.sharedHint })}
          ${sharing.field('uses', words.uses, { keyboard: 'numeric' })} ${sharing.buttons(words.add)}
        </form>
        <form class="card stack" novalidate @submit=${generating.submit}>
          <h2>${words.singleUse}</h2>
          <p class="muted">${words.singleUseHint(linkWith('CODE'))}</p>
          ${generating.field('count', words.howMany, { keyboard: 'numeric' })} ${generating.buttons(words.generate)}
        </form>
      </div>
      ${codes ? search.view([['code', words.find]]) : nothing}
      <div class="card">${pagedTable(search.list(), columns, words.none)}</div>`;
  }
  return { title: words.title, view };
}
