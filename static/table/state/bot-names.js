/** @type {Record<string, string>} In the reader's language, by the English name. Filled in by draw/board.js. */
export const BOT_NAMES = {};

/**
 * What a seat is called on the page. A person's name stays as they typed it.
 * @param {{name: string, label: string, bot: string | null}} seat
 */
export function labelOf({ name, label, bot }) {
  return bot ? label.replace(name, BOT_NAMES[name] ?? name) : label;
}
