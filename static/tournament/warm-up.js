/** Fetches a table's files while waiting, so that a class does not ask for them all at the start. */

const IMPORT = /\bfrom "(\.[^"]+)"/g;

/**
 * One at a time, and with whatever they import. Nothing is run.
 * @param {string[]} addresses
 * @param {(address: string) => Promise<string>} read
 */
export async function warmUp(addresses, read) {
  const wanted = new Set(addresses);
  for (const address of wanted) {
    const text = await read(address).catch(() => ""); // The table will ask for it again.
    for (const [, path] of text.matchAll(IMPORT)) wanted.add(new URL(path, address).href);
  }
}
