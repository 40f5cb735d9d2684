const ANSWER_TIMEOUT_MS = 15_000;

/** @typedef {{row: number, column?: string, code?: string, detail: string}} CellError */

/** A refusal by the API, or the lack of an answer (code NO_ANSWER, status 0). */
export class Problem extends Error {
  /** Whether the request only read, so that nothing can have gone through. */
  ofRead = false;

  /**
   * @param {{code: string, status: number, detail?: string, sku?: string, traceId?: string, errors?: CellError[]}} body
   * @param {number} [retryAfterMs]
   */
  constructor(body, retryAfterMs = 0) {
    super(body.detail ?? body.code);
    this.code = body.code;
    this.status = body.status;
    this.detail = body.detail;
    this.sku = body.sku;
    this.traceId = body.traceId;
    this.errors = body.errors ?? [];
    this.retryAfterMs = retryAfterMs;
  }

  /** Whether this leaves the outcome open. A 429 or 408 does: it says nothing of an earlier send of the request. */
  get inconclusive() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

export const noAnswer = () => new Problem({ code: 'NO_ANSWER', status: 0 });

/**
 * @param {unknown} error
 * @param {...string} codes
 * @returns {error is Problem}
 */
export const isRefusal = (error, ...codes) => error instanceof Problem && codes.includes(error.code);

/** @param {unknown} error of a call that a poll will make again, and report if it has to */
export function leaveToPoll(error) {
  if (!(error instanceof Problem)) throw error;
}

/**
 * @typedef {object} Call
 * @property {string} [token]
 * @property {unknown} [json]
 * @property {BodyInit} [body]
 * @property {Record<string, string>} [headers]
 * @property {number} [timeoutMs] covers the whole answer, not just its first byte
 * @property {(response: Response) => Promise<unknown>} [read] reads a 2xx answer; as JSON unless given
 */

/**
 * Sends one request, once. Every failure is a {@link Problem}.
 * @param {string} method
 * @param {string} url
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function send(method, url, call = {}) {
  const { token, json, timeoutMs = ANSWER_TIMEOUT_MS, read = readJson } = call;
  // Mail is written in the language that the page is read in.
  /** @type {Record<string, string>} */
  const headers = { 'Accept-Language': document.documentElement.lang, ...call.headers };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (json !== undefined) headers['Content-Type'] = 'application/json';
  const body = json === undefined ? call.body : JSON.stringify(json);
  const ofRead = method === 'GET';
  let response;
  try {
    response = await fetch(url, { method, headers, body, cache: 'no-store', signal: AbortSignal.timeout(timeoutMs) });
    if (response.ok) return await read(response);
  } catch {
    throw Object.assign(noAnswer(), { ofRead });
  }
  // A proxy in front of the shop may answer with a page of its own.
  const problem = await response.json().catch(() => ({}));
  const retryAfterMs = 1000 * Number(response.headers.get('Retry-After')) || 0;
  throw Object.assign(new Problem({ code: 'UNEXPECTED', ...problem, status: response.status }, retryAfterMs), {
    ofRead,
  });
}

/** @param {Response} response */
const readJson = async (response) => (response.status === 204 ? undefined : response.json());

/**
 * A template tag that escapes each value as one segment of a URL.
 * @param {TemplateStringsArray} fixed
 * @param {...string} values
 */
export const path = (fixed, ...values) => String.raw(fixed, ...values.map(encodeURIComponent));

/**
 * @param {string} url one without a query
 * @param {Record<string, string | number | boolean | null | undefined>} parameters the empty ones are left out
 */
export function withQuery(url, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${url}${url.includes('?') ? '&' : '?'}${query}` : url;
}
