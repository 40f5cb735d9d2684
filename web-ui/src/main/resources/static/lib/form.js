import { openPage } from './app.js';
import { html, nothing } from './html.js';
import { Problem } from './http.js';
import { icon } from './icons.js';
import { dismissNotice, messageBody, messageFor, Notice, warn } from './notices.js';
import { redraw } from './screen.js';
import { common } from './text/index.js';

/** What is wrong with the text of one field or, when no field is being read, with the whole form. */
export class Mistake extends Error {}

/**
 * Reads a field with a parser, which gives its meaning or throws a Mistake. `optional` gives null for a blank one.
 * @typedef {object} Fields
 * @property {<T>(name: string, parse: (text: string) => T) => T} required
 * @property {<T>(name: string, parse: (text: string) => T) => T | null} optional
 */

/**
 * @typedef {object} FieldOptions
 * @property {string | number | null} [value]
 * @property {string} [hint]
 * @property {'text' | 'email' | 'tel' | 'password' | 'date' | 'datetime-local' | 'file' | 'color' | 'lines'} [type]
 * @property {'text' | 'numeric' | 'decimal' | 'url' | 'email' | 'tel'} [keyboard]
 * @property {[value: string, label: string][]} [choices] makes it a list to choose from
 * @property {boolean} [wide]
 * @property {string} [autofill] what the browser may fill it with, as the autocomplete attribute names that
 */

/** A form that submits once at a time, keeps what was typed when it is refused, and says what to mend and where. */
export class Form {
  busy = false;
  /** @type {{field: string, text: string} | undefined} */
  #mistake;
  /** @type {{shown: Notice, conflict: boolean} | undefined} */
  #refusal;
  #action;

  /** @param {(fields: Fields, form: HTMLFormElement, pressed: boolean) => unknown} action `pressed` by its button or Enter */
  constructor(action) {
    this.#action = action;
  }

  get mistaken() {
    return this.#mistake !== undefined;
  }

  /** @param {SubmitEvent} event */
  submit = async (event) => {
    event.preventDefault();
    if (this.busy) return;
    const form = /** @type {HTMLFormElement} */ (event.target);
    this.busy = true;
    this.#mistake = this.#refusal = undefined;
    dismissNotice();
    try {
      await this.#action(this.#fieldsOf(form), form, event.submitter !== null);
    } catch (error) {
      const conflict = error instanceof Problem && error.code === 'EDIT_CONFLICT';
      const message = error instanceof Mistake ? { text: error.message } : messageFor(error);
      // An answer can come after the visitor has moved on.
      if (!form.isConnected) warn(message);
      else if (!this.#mistake) this.#refusal = { shown: new Notice(message), conflict };
    }
    this.busy = false;
    redraw();
  };

  /**
   * @param {HTMLFormElement} form
   * @returns {Fields}
   */
  #fieldsOf(form) {
    /** @param {string} name */
    const input = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
    // A half-filled date has no value, which must not pass for a cleared one.
    const blank = (/** @type {string} */ name) => !input(name).value.trim() && !input(name).validity.badInput;
    /** @type {Fields['required']} */
    const required = (name, parse) => {
      try {
        if (blank(name)) throw new Mistake(common.required);
        return parse(input(name).value.trim());
      } catch (error) {
        if (error instanceof Mistake) this.#mistake = { field: name, text: error.message };
        input(name).focus();
        throw error;
      }
    };
    return { required, optional: (name, parse) => (blank(name) ? null : required(name, parse)) };
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {FieldOptions} [options]
   */
  field(name, label, { value, hint, type = 'text', keyboard = 'text', choices, wide, autofill = 'off' } = {}) {
    const mistake = this.#mistake?.field === name ? this.#mistake.text : undefined;
    const lines = html`<textarea
      id="field-${name}"
      name=${name}
      rows="5"
      .defaultValue=${value ?? ''}
      aria-describedby="hint-${name}"
      aria-invalid=${!!mistake}
    ></textarea>`;
    const control = choices
      ? html`<select
          id="field-${name}"
          name=${name}
          autocomplete=${autofill}
          aria-describedby="hint-${name}"
          aria-invalid=${!!mistake}
        >
          ${choices.map(([choice, text]) => html`<option value=${choice} ?selected=${choice === value}>${text}</option>`)}
        </select>`
      : html`<input
          id="field-${name}"
          name=${name}
          type=${type}
          inputmode=${keyboard}
          value=${value ?? ''}
          autocomplete=${autofill}
          autocapitalize=${autofill.startsWith('shipping') && type === 'text' ? 'words' : 'none'}
          aria-describedby="hint-${name}"
          aria-invalid=${!!mistake}
          @click=${type === 'file' ? forgetFile : nothing}
        />`;
    return html`<div class="field ${wide ? 'wide' : ''}">
      <label for="field-${name}">${label}</label>
      ${type === 'lines' ? lines : control}
      <p id="hint-${name}" class=${mistake ? 'mistake' : 'hint'} aria-live="polite">${mistake ?? hint}</p>
    </div>`;
  }

  /**
   * A field in a table's cell, where the column's heading is its visible label.
   * @param {string} name
   * @param {string} label
   * @param {{value?: string | number, placeholder?: string, keyboard?: FieldOptions['keyboard'], off?: boolean}} options
   */
  cell(name, label, { value = '', placeholder = '', keyboard = 'text', off }) {
    const mistake = this.#mistake?.field === name ? this.#mistake.text : undefined;
    return html`<div class="field">
      <input
        name=${name}
        aria-label=${label}
        inputmode=${keyboard}
        value=${value}
        placeholder=${placeholder}
        autocomplete="off"
        autocapitalize="none"
        aria-invalid=${!!mistake}
        ?disabled=${off}
      />
      ${mistake ? html`<p class="mistake" role="alert">${mistake}</p>` : nothing}
    </div>`;
  }

  /** The last refusal, if any. */
  refusal() {
    const reload = html`<button type="button" class="button" @click=${openPage}>${common.loadLatest}</button>`;
    const refusal = this.#refusal?.shown.message;
    return refusal
      ? html`<div class="callout bad wide" role="alert">
          ${icon('alert')} ${messageBody(refusal)} ${this.#refusal?.conflict ? reload : nothing}
        </div>`
      : nothing;
  }

  /**
   * The form's end: the last refusal, and the buttons.
   * @param {string} label
   * @param {string | (() => void)} [cancel] a page to go to, or what to do
   */
  buttons(label, cancel) {
    const way =
      typeof cancel === 'string'
        ? html`<a class="button" href=${cancel}>${common.cancel}</a>`
        : html`<button type="button" class="button" @click=${cancel}>${common.cancel}</button>`;
    return html`${this.refusal()}
      <div class="actions wide">
        <button class="button primary" aria-disabled=${this.busy}>${label}</button>
        ${cancel ? way : nothing}
      </div>`;
  }
}

/**
 * Choosing the same file again, after correcting it, would otherwise not count as a change.
 * @param {{target: HTMLInputElement}} event
 */
function forgetFile({ target }) {
  target.value = '';
}
