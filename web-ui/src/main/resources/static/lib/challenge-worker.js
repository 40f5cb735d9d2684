// Finds the number of an ALTCHA challenge, off the page's own thread.
const AT_ONCE = 256;

addEventListener('message', async ({ data: { algorithm, challenge, salt, maxnumber } }) => {
  const wanted = challenge.match(/../g).map((/** @type {string} */ pair) => parseInt(pair, 16));
  const encoder = new TextEncoder();
  for (let first = 0; first <= maxnumber; first += AT_ONCE) {
    const digests = await Promise.all(
      Array.from({ length: AT_ONCE }, (_, i) => crypto.subtle.digest(algorithm, encoder.encode(salt + (first + i)))),
    );
    const found = digests.findIndex((digest) => new Uint8Array(digest).every((byte, i) => byte === wanted[i]));
    if (found >= 0) return postMessage(first + found);
  }
  postMessage(null);
});
