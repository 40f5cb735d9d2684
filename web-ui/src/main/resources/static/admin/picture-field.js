import { html, nothing, repeat } from '../lib/html.js';
import { isRefusal } from '../lib/http.js';
import { icon } from '../lib/icons.js';
import { messageFor } from '../lib/notices.js';
import { redraw } from '../lib/screen.js';
import { picture } from '../lib/widgets.js';
import { Mistake } from '../lib/form.js';
import { address } from './inputs.js';
import { change } from './operator.js';
import { t } from './text/index.js';

const TYPES = ['image/jpeg', 'image/png', 'image/webp'];
const MAX_BYTES = 10 * 1024 * 1024;
const UPLOAD_TIMEOUT_MS = 180_000;

/** One picture or several, which are picked, dropped or given by address. Each is uploaded at once, in its turn. */
export class PictureField {
  /** @type {{file: string, cause: string, detail?: string}[]} */
  #failures = [];
  #uploads = Promise.resolve();
  #waiting = 0;
  #name;
  #label;
  #urls;
  #most;

  /**
   * @param {string} name
   * @param {string} label
   * @param {string[] | string | undefined} urls
   * @param {number} [most] where it is 1, a new picture replaces the old
   */
  constructor(name, label, urls = [], most = 1) {
    this.#name = name;
    this.#label = label;
    this.#urls = [urls].flat();
    this.#most = most;
  }

  /**
   * Waits for the uploads, so that a save pressed early loses none of them.
   * @param {import('../lib/form.js').Fields} fields
   */
  async read(fields) {
    const known = this.#failures.length;
    while (this.#waiting) await this.#uploads;
    if (this.#failures.length > known) throw new Mistake(t.pictures.notSaved);
    const typed = fields.optional(this.#name, address);
    return typed ? this.#with(typed) : this.#urls;
  }

  /** @param {import('../lib/form.js').Form} form */
  view(form) {
    /** @param {DragEvent} event */
    const drop = (event) => {
      event.preventDefault();
      this.#add([...(event.dataTransfer?.files ?? [])]);
    };
    /** @param {{target: HTMLInputElement}} event */
    const pick = ({ target }) => {
      this.#add([...(target.files ?? [])]);
      target.value = '';
    };
    return html`<fieldset
      class="pictures wide"
      @dragover=${(/** @type {Event} */ event) => event.preventDefault()}
      @drop=${drop}
    >
      <legend>${this.#label}</legend>
      <div class="tiles">
        ${repeat(
          this.#urls,
          (url) => url,
          (url, index) => this.#tile(url, index),
        )}
        <label class="drop">
          <input
            type="file"
            accept=${TYPES.join()}
            aria-label="${this.#label}: ${t.pictures.upload}"
            ?multiple=${this.#most > 1}
            @change=${pick}
          />
          ${this.#waiting ? html`<span class="spinner"></span>` : icon('upload')}
          <span role="status">${this.#waiting ? t.pictures.uploading(this.#waiting) : t.pictures.pickOrDrop}</span>
        </label>
      </div>
      <p class="hint">${this.#most > 1 ? t.pictures.hintForSeveral : t.pictures.hint}</p>
      <div role="alert">
        ${this.#failures.map(({ file, cause, detail }) => html`<p class="mistake">${t.pictures.failed(file, cause)} ${detail ? html`<span lang="en">${detail}</span>` : nothing}</p>`)}
      </div>
      ${form.field(this.#name, t.pictures.address, { keyboard: 'url' })}
    </fieldset>`;
  }

  /**
   * @param {string} url
   * @param {number} index
   */
  #tile(url, index) {
    /** @type {(look: import('../lib/icons.js').IconName, label: string, off: boolean, act: () => void) => unknown} */
    const button = (look, label, off, act) => {
      /** @param {{currentTarget: HTMLElement}} event */
      const click = ({ currentTarget }) => {
        act();
        redraw();
        // A tile that moves in the document loses the keyboard's focus.
        queueMicrotask(() => currentTarget.focus());
      };
      return html`<button type="button" aria-label=${label} aria-disabled=${off} @click=${click}>
        ${icon(look)}
      </button>`;
    };
    const move = (/** @type {number} */ by) => () => this.#urls.splice(index + by, 0, ...this.#urls.splice(index, 1));
    const several = this.#most > 1;
    return html`<div class="tile">
      ${picture(url)}
      <div>
        ${several ? button('back', t.pictures.earlier(index + 1), index === 0, move(-1)) : nothing}
        ${button('close', t.pictures.remove(index + 1), false, () => this.#urls.splice(index, 1))}
        ${several ? button('forward', t.pictures.later(index + 1), index === this.#urls.length - 1, move(1)) : nothing}
      </div>
    </div>`;
  }

  /** @param {File[]} files */
  #add(files) {
    if (!this.#waiting) this.#failures = [];
    for (const file of files) {
      this.#waiting++;
      this.#uploads = this.#uploads.then(async () => {
        await this.#upload(file).catch((error) => {
          const unreadable = isRefusal(error, 'INVALID_REQUEST', 'TOO_LARGE');
          const cause =
            error instanceof Mistake ? error.message : unreadable ? t.pictures.unreadable : messageFor(error).text;
          this.#failures.push({ file: file.name, cause, detail: unreadable ? error.detail : undefined });
        });
        this.#waiting--;
        redraw();
      });
    }
    redraw();
  }

  /** @param {File} file */
  async #upload(file) {
    if (!TYPES.includes(file.type)) throw new Mistake(t.pictures.wrongType);
    if (file.size > MAX_BYTES) throw new Mistake(t.pictures.tooLarge);
    if (this.#most > 1 && this.#urls.length >= this.#most) throw new Mistake(t.pictures.tooMany(this.#most));
    const body = await file.arrayBuffer().catch(() => Promise.reject(new Mistake(t.import.chooseAgain)));
    const { url } = await change('POST', '/pictures', {
      body,
      headers: { 'Content-Type': file.type },
      timeoutMs: UPLOAD_TIMEOUT_MS,
    });
    this.#urls = this.#with(url);
  }

  /** @param {string} url */
  #with(url) {
    return this.#most > 1 ? [...new Set([...this.#urls, url])] : [url];
  }
}
