import { Form } from '../lib/form.js';
import { html } from '../lib/html.js';
import { announce } from '../lib/notices.js';
import { change, read } from './operator.js';
import { accessTabs, pageHead } from './parts.js';
import { t } from './text/index.js';

/** @type {import('../lib/app.js').Page} */
export async function signInRulesPage() {
  const { challenge } = await read('/sign-in-rules');
  const form = new Form(async (fields) => {
    await change('PUT', '/sign-in-rules', {
      json: { challenge: fields.required('challenge', (chosen) => chosen === 'yes') },
    });
    announce({ text: t.saved(t.challenge.title) });
  });
  const choices = Object.entries(t.challenge.forSignIn);
  const view = () =>
    html`${pageHead(t.access, t.challenge.signInIntro)} ${accessTabs()}
      <form class="card fields" novalidate @submit=${form.submit}>
        ${form.field('challenge', t.challenge.title, { value: challenge ? 'yes' : 'no', choices, hint: t.challenge.hint, wide: true })}
        ${form.buttons(t.save)}
      </form>`;
  return { title: t.challenge.signInTitle, view };
}
