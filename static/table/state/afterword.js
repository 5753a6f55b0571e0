/** Asks what a match meant for the viewer, which is recorded a moment after its end is shown. */

const PAUSES_MS = [0, 300, 700, 1500, 3000, 6000, 15_000, 30_000];

/**
 * @param {() => Promise<Response>} ask
 * @param {(milliseconds: number) => Promise<unknown>} wait
 * @returns {Promise<string>} The server's HTML, or nothing if it has nothing to add.
 */
export async function afterword(ask, wait) {
  for (let tries = 0; tries < PAUSES_MS.length; tries++) {
    await wait(PAUSES_MS[tries]);
    try {
      const answer = await ask();
      if (answer.status === 200 || answer.status === 204) return await answer.text();
    } catch {
      tries = Math.min(tries, PAUSES_MS.length - 2); // The last try waits for the network to be back.
    }
  }
  return "";
}
