// Runs in a page before its own scripts, and troubles its calls to the API as Network.java says.
(() => {
  const send = window.fetch.bind(window);
  const Stream = window.EventSource;
  const trouble = () => localStorage.getItem('test.network') ?? 'GOOD';
  const wait = (ms) => new Promise((resume) => setTimeout(resume, ms));
  const broken = () => new TypeError('Failed to fetch');

  /** From 0 to 1. The state is stored, so that a reload goes on with the sequence. */
  function draw() {
    const state = (Number(localStorage.getItem('test.seed')) * 48_271) % 2_147_483_647;
    localStorage.setItem('test.seed', state);
    return state / 2_147_483_647;
  }

  window.changesInFlight = 0;
  window.fetch = (url, request) => {
    const count = request.method === 'GET' ? 0 : 1;
    window.changesInFlight += count;
    return troubled(url, request).finally(() => (window.changesInFlight -= count));
  };

  async function troubled(url, request) {
    const changes = request.method !== 'GET' && !url.endsWith('/guests');
    while (changes && trouble() === 'SLOW') await wait(20);
    const luck = trouble() === 'ERRATIC' ? draw() : 1;
    if (trouble() === 'ERRATIC') await wait(400 * draw() ** 2);
    if (trouble() === 'DOWN' || luck < 0.12) throw broken();
    const lost = (changes && trouble() === 'LOSING_ANSWERS') || luck < 0.24;
    const answer = await send(url, request);
    if (changes && trouble() === 'DOWN_AFTER_ONE_CHANGE') localStorage.setItem('test.network', 'DOWN');
    if (lost) throw broken();
    return answer;
  }

  window.EventSource = class extends Stream {
    constructor(url) {
      super(trouble() === 'DOWN' ? '/api/stock-events' : url);
    }
  };
})();
