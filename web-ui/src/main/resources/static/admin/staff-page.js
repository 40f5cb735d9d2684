import { emailAddress } from '../lib/address.js';
import { formatTime } from '../lib/clock.js';
import { Form, Mistake } from '../lib/form.js';
import { html, nothing } from '../lib/html.js';
import { isRefusal, leaveToPoll, path } from '../lib/http.js';
import { Activity, announce, warn } from '../lib/notices.js';
import { shop } from '../lib/shop.js';
import { common } from '../lib/text/index.js';
import { ask, callout } from '../lib/widgets.js';
import { change, followList } from './operator.js';
import { accessTabs, pagedTable, pageHead } from './parts.js';
import { removalButton } from './removal.js';
import { t } from './text/index.js';

/** @typedef {{id: string, email: string, role: keyof typeof t.staff.roles, createdAt: string}} Person */

const words = t.staff;

/** @param {string} [chosen] */
const roleChoices = (chosen) =>
  html`<fieldset class="stack">
    <legend>${words.role}</legend>
    ${Object.entries(words.roles).map(
      ([role, { name, may }]) =>
        html`<label class="choice"
          ><input type="radio" name="role" value=${role} ?checked=${role === chosen} /><span
            ><b>${name}</b> <span class="muted small">${may}</span></span
          ></label
        >`,
    )}
  </fieldset>`;

/** @type {import('../lib/app.js').Page} */
export async function staffPage({ signal }) {
  const staff = await followList(signal, '/staff');
  const changing = new Activity();

  const form = new Form(async (fields, element) => {
    const email = fields.required('email', emailAddress);
    const role = new FormData(element).get('role');
    if (!role) throw new Mistake(words.needsRole);
    await change('POST', '/staff', { json: { email, role } }).catch((error) => {
      throw isRefusal(error, 'ALREADY_EXISTS') ? new Mistake(words.hasAnotherRole(email)) : error;
    });
    element.reset();
    announce({ text: words.added(email, `${location.origin}/admin`) });
    staff.refresh().catch(leaveToPoll);
  });

  /** @param {Person} person */
  async function changeRole({ id, email, role }) {
    const answer = await ask({
      title: words.roleOf(email),
      body: roleChoices(role),
      yes: t.save,
      no: common.cancel,
      grave: false,
    });
    if (!answer) return;
    await changing.run(async () => {
      try {
        await change('PATCH', path`/staff/${id}`, { json: { role: answer.get('role') } });
      } catch (error) {
        if (!isRefusal(error, 'NOT_FOUND')) throw error;
        warn({ text: words.wasRemoved(email) });
      }
      await staff.refresh().catch(leaveToPoll);
    });
  }

  /** @type {import('./parts.js').Column<Person>[]} */
  const columns = [
    [common.address.email, ({ email }) => html`<b>${email}</b>`],
    [words.role, ({ role }) => words.roles[role].name, 'nowrap'],
    [words.since, ({ createdAt }) => formatTime(createdAt)],
    [
      t.action,
      (person) =>
        html`<span class="row-actions"
          ><button class="button" aria-disabled=${changing.busy} @click=${() => changeRole(person)}>
            ${words.changeRole}
          </button>
          ${removalButton(staff, person, {
            label: words.remove,
            question: words.question(person.email),
            consequence: words.consequence,
            remove: () => change('DELETE', path`/staff/${person.id}`),
          })}</span
        >`,
      'number',
    ],
  ];

  const view = () =>
    html`${pageHead(t.access, words.intro)} ${accessTabs()}
      ${shop.staffEmailSignIn || shop.staffSignInUrl ? nothing : callout('', words.noWayIn)}
      <div class="panels uneven">
        <form class="card stack" novalidate @submit=${form.submit}>
          <h2>${words.new}</h2>
          ${form.field('email', common.address.email, { type: 'email', keyboard: 'email' })} ${roleChoices()}
          ${form.buttons(words.add)}
        </form>
        <div class="card">${pagedTable(staff, columns, words.none)}</div>
      </div>`;
  return { title: words.title, view };
}
