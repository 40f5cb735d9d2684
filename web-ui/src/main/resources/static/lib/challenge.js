import { Problem } from './http.js';

/**
 * Does a challenge's work in the background.
 * @param {{algorithm: string, challenge: string, maxnumber: number, salt: string, signature: string}} challenge
 * @returns {Promise<string>} the solution, as ALTCHA writes one
 */
export async function solve(challenge) {
  const unsolved = new Problem({ code: 'CHALLENGE_NEEDED', status: 403 });
  // A page that is served over plain HTTP has no hashes, unless it is on this machine.
  if (!crypto.subtle) throw unsolved;
  const worker = new Worker('/lib/challenge-worker.js');
  const number = await new Promise((found) => {
    worker.onmessage = ({ data }) => found(data);
    worker.onerror = () => found(null);
    worker.postMessage(challenge);
  });
  worker.terminate();
  if (number === null) throw unsolved;
  const { algorithm, salt, signature } = challenge;
  return btoa(JSON.stringify({ algorithm, challenge: challenge.challenge, number, salt, signature }));
}
