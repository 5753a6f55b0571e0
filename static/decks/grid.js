/** The grid in which a deck is written. It touches no page. games/decks/contents.py has the same limits, and the last word. */

export const MIN_ROWS = 6;
export const MAX_ROWS = 100;
const MAX_FRONTS = 12;
const MAX_LENGTH = 40;

/**
 * `read` is what the row's cells were when a list gave them, as JSON, and `from` is which lists have it. A typed row has neither.
 * @typedef {"file" | "paste"} Source
 * @typedef {{cells: string[], dropped?: boolean, read?: string, from?: Source[]}} Row
 * @typedef {{name: string, labelled: boolean, rows: Row[]}} Grid
 */

/** @param {string} text */
const tidy = (text) => text.trim().replace(/\s+/g, " ").normalize();

/** @param {Row} row */
export const isBlank = (row) => !row.cells.some(tidy);

/** @param {Row} row */
export const counts = (row) => !row.dropped && !isBlank(row);

/**
 * There is always an empty card at the end of a row, and an empty row at the end, until the deck is full.
 * @param {Grid} grid
 */
export function makeRoom({ rows, labelled }) {
  const hasRoom = () => rows.filter(counts).length < MAX_ROWS;
  while (rows.length < MIN_ROWS || (hasRoom() && !isBlank(rows[rows.length - 1]))) rows.push({ cells: [] });
  for (const { cells } of rows) {
    const hasRoomInRow = () => cells.length < MAX_FRONTS + Number(labelled);
    while (cells.length < 2 || (hasRoomInRow() && tidy(cells[cells.length - 1]))) cells.push("");
  }
}

/**
 * A list's rows take the place of the last list's that came the same way. Rows that were typed, changed or dropped stay as they are.
 * @param {Grid} grid
 * @param {string[][]} list
 * @param {Source} from
 */
export function takeList(grid, list, from) {
  const isUntouched = (/** @type {Row} */ row) => !row.dropped && row.read === JSON.stringify(row.cells.filter(Boolean));
  for (const row of grid.rows) row.from = row.from?.filter((other) => other !== from);
  const kept = grid.rows.filter((row) => !isBlank(row) && (row.from?.length || !isUntouched(row)));
  const listed = list.map((cells) => {
    const read = JSON.stringify(cells);
    const place = kept.findIndex((row) => row.read === read);
    /** @type {Row} */
    const row = place < 0 ? { cells: [...cells], read } : kept.splice(place, 1)[0];
    return { ...row, from: [...(row.from ?? []), from] };
  });
  grid.rows = [...kept, ...listed];
}

/**
 * For each cell of each row, whether it is too long or is in another row too.
 * @param {Grid} grid
 */
export function mistakes({ rows, labelled }) {
  /** @type {Map<string, number>} */
  const rowsWith = new Map();
  for (const { cells } of rows.filter(counts)) {
    for (const text of new Set(cells.slice(Number(labelled)).map(tidy))) rowsWith.set(text, (rowsWith.get(text) ?? 0) + 1);
  }
  return rows.map((row) =>
    row.cells.map(tidy).map((text, place) => {
      const isTwice = place >= Number(labelled) && (rowsWith.get(text) ?? 0) > 1;
      return counts(row) && text !== "" && (isTwice || [...text].length > MAX_LENGTH);
    }),
  );
}

/**
 * As games/decks/editor.py takes it.
 * @param {Grid} grid
 */
export function toSend({ name, labelled, rows }) {
  return { name, labelled, rows: rows.map((row) => (counts(row) ? row.cells : [])) };
}
