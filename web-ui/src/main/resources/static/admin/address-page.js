import { AddressFields } from '../lib/address.js';
import { onward } from '../lib/app.js';
import { Form } from '../lib/form.js';
import { html } from '../lib/html.js';
import { path, Problem } from '../lib/http.js';
import { announce } from '../lib/notices.js';
import { untilAnswered } from '../lib/retry.js';
import { loadShop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { backLink } from '../lib/widgets.js';
import { change, read } from './operator.js';
import { pageHead } from './parts.js';
import { t } from './text/index.js';

/** @type {import('../lib/app.js').Page} */
export async function addressPage({ id }) {
  const url = path`/orders/${id}`;
  const [{ delivery }] = await Promise.all([read(url), loadShop()]);
  const address = new AddressFields({ ...delivery });
  const form = new Form(async (fields) => {
    const goOn = onward();
    const json = address.read(fields);
    // The buyer, or a colleague, may have corrected it since the form was opened.
    const present = (await untilAnswered(() => read(url))).delivery;
    const isOurs = present && Object.entries(json).every(([name, value]) => (present[name] ?? null) === value);
    if (!isOurs && JSON.stringify(present) !== JSON.stringify(delivery))
      throw new Problem({ code: 'EDIT_CONFLICT', status: 412 });
    await change('PUT', `${url}/delivery`, { json });
    if (!goOn(`#${url}`)) announce({ text: t.saved(common.address.title) });
  });
  const view = () =>
    html`${backLink(`#${url}`, t.order)} ${pageHead(common.address.change, t.addressIntro)}
      <form class="card fields" novalidate autocomplete="off" @submit=${form.submit}>
        ${address.view(form, false)} ${form.buttons(t.save, `#${url}`)}
      </form>`;
  return { title: common.address.change, view };
}
