/** A request that fails after a while. On a dead network, the browser's own would hang for minutes. */

const PATIENCE_MS = 8000;

/** @param {string} address */
export async function fetchOrGiveUp(address) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  try {
    const answer = await fetch(address, { signal: request.signal });
    await answer.clone().blob(); // The body can hang too.
    return answer;
  } finally {
    clearTimeout(timer);
  }
}
