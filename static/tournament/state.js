/** What a tournament's news means for one page. It touches no page, and holds no words. */

/**
 * @typedef {object} Line
 * @property {number} id
 * @property {string} label
 * @property {number} face
 * @property {"present" | "away" | "left"} state
 * @property {number} score
 * @property {number} points
 * @property {number} place
 *
 * @typedef {object} Sheet
 * @property {"lobby" | "playing" | "interval" | "finished" | "abandoned"} status
 * @property {number} heat
 * @property {number} heats
 * @property {number | null} rounds Null if it is played for some minutes.
 * @property {boolean} final
 * @property {boolean} locked
 * @property {boolean} held
 * @property {boolean} attended
 * @property {number | null} next_at
 * @property {number | null} heat_ends_at
 * @property {number | null} ends_at
 * @property {number | null} you
 * @property {string | null} table
 * @property {{code: string, entrants: number[]}[]} tables
 * @property {string[]} in_play
 * @property {Record<string, number>} rounds_played
 * @property {number} leaders
 * @property {Line[]} standings
 * @property {{id: number, name: string}[]} [free] In a class game, while the door is open.
 * @property {string[]} [missing] In a class game, for its teacher.
 *
 * @typedef {object} Viewer
 * @property {boolean} organiser
 * @property {boolean} [nameList] It is a class game.
 * @property {boolean} screen A big screen speaks to the room, even if its owner is entered.
 */

const [FEWEST, MOST, SMALLEST_TABLE, FINALISTS] = [4, 120, 2, 5];

/** @param {Sheet} sheet */
export const isOver = ({ status }) => status === "finished" || status === "abandoned";

/** @param {Sheet} sheet */
export const isFinal = ({ heat, heats }) => heat > heats;

/** @param {Sheet} sheet */
export const fewest = ({ final }) => (final ? FEWEST : SMALLEST_TABLE);

/** @param {Sheet} sheet */
export const ownLine = ({ standings, you }) => standings.find(({ id }) => id === you);

/**
 * A whole heat is 100. The result page rounds in the same way: see scoring.py.
 * @param {Line} line
 */
export const shownScore = ({ score }) => String(Math.round(score * 100));

/**
 * Whether a lot has set a line apart from another. During a heat, ties are not worth a word.
 * @param {Sheet} sheet
 * @param {Line} line
 */
export function isByLot({ status, standings }, { id, score, points }) {
  if (status !== "interval") return false;
  return standings.some((each) => each.id !== id && each.score === score && each.points === points);
}

/** @param {Sheet} sheet */
export function title(sheet) {
  if (sheet.status === "lobby") return "tournament";
  if (isFinal(sheet)) return "final";
  if (sheet.status === "playing") return "heat";
  return sheet.heat === sheet.heats ? "beforeFinal" : "afterHeat";
}

/**
 * The name of the sentence that says what comes next.
 * @param {Sheet} sheet
 * @param {Viewer} viewer
 */
export function whatComesNext(sheet, { organiser, screen, nameList }) {
  const own = screen ? undefined : ownLine(sheet);
  const isOutside = !organiser && sheet.you === null;
  if (nameList && (isOutside || (screen && sheet.status === "lobby"))) {
    return sheet.locked ? "doorLocked" : "tapYourName";
  }
  const finalIsNext = sheet.heat === sheet.heats;
  if (sheet.status === "lobby") {
    if (sheet.standings.length < fewest(sheet)) return "tooFew";
    if (organiser) return "mayStart";
    return sheet.attended ? "awaitStart" : "anybodyMayStart";
  }
  if (own && sheet.table) return "toTable";
  if (isFinal(sheet)) return "finalInPlay";
  if (own && own.state !== "present") return own.state === "away" ? "youAreAway" : "youLeft";
  if (sheet.heat === sheet.heats && !sheet.final) return "othersPlayLast";
  if (sheet.status === "playing") return finalIsNext ? "othersPlayBeforeFinal" : "othersPlay";
  const present = sheet.standings.filter(({ state }) => state === "present");
  if (sheet.held && present.length < SMALLEST_TABLE) return "awaitPlayers";
  if (sheet.held) return organiser || sheet.attended ? "held" : "anybodyMayGoOn";
  if (!finalIsNext) return "nextHeat";
  return own && present.slice(0, FINALISTS).includes(own) ? "youInFinal" : "nextFinal";
}

/**
 * Which of the page's `data-when` parts are shown.
 * @param {Sheet} sheet
 * @param {Viewer} viewer
 * @returns {Record<string, boolean>}
 */
export function conditions(sheet, { organiser, screen, nameList }) {
  const { status, heat, heats, locked, held, standings } = sheet;
  const own = ownLine(sheet);
  const hasMore = heat < heats + Number(sheet.final);
  const hasDoor = heat < heats || Boolean(nameList); // A pupil who is too late to play may watch.
  const open = hasDoor && !locked && standings.length < MOST;
  return {
    lobby: status === "lobby",
    started: status !== "lobby",
    playing: status === "playing",
    interval: status === "interval",
    names: status === "lobby" || (sheet.leaders > 0 && !(screen && status === "playing")),
    open,
    closed: !open,
    mayStart: status === "lobby" && standings.length >= fewest(sheet) && (organiser || !sheet.attended),
    mayHold: heat > 0 && hasMore && !held,
    mayRelease: held && (organiser || !sheet.attended),
    mayLock: hasDoor && !locked,
    mayUnlock: hasDoor && locked,
    mayReturn: own !== undefined && own.state !== "present" && hasMore,
    mayLeave: own !== undefined && own.state !== "left",
  };
}

/**
 * Before the start, everybody in order of arrival. After it, only the leaders.
 * @param {Sheet} sheet
 */
export function shownLines({ status, standings, leaders }) {
  if (status !== "lobby") return standings.slice(0, leaders);
  return [...standings].sort((one, other) => one.id - other.id);
}

/**
 * Tables and seats are filled in order of the standings, so that order would tell who is last.
 * Here tables go by their random codes, and names by the alphabet.
 * @param {Sheet} sheet
 */
export function shownTables({ tables, standings, in_play, rounds, rounds_played }) {
  const labels = new Map(standings.map(({ id, label }) => [id, label]));
  const byCode = [...tables].sort((one, other) => (one.code < other.code ? -1 : 1));
  return byCode.map(({ code, entrants }, index) => ({
    code,
    number: index + 1,
    names: entrants.flatMap((id) => labels.get(id) || []).sort((a, b) => a.localeCompare(b)),
    inPlay: in_play.includes(code),
    round: Math.min(rounds_played[code] + 1, rounds ?? Infinity),
    played: in_play.includes(code) ? rounds_played[code] : (rounds ?? rounds_played[code]),
  }));
}

/**
 * The milliseconds that each clock shows, or null for one that is not shown.
 * @param {Sheet} sheet
 * @param {number} now On the server's clock.
 */
export function clocks({ next_at, heat_ends_at, ends_at, heat, heats, final }, now) {
  const until = (/** @type {number | null} */ end) => (end === null ? null : Math.max(0, end - now));
  // In the last match, two clocks would count down to nearly the same moment.
  const isLast = heat === heats + Number(final);
  return { interval: until(next_at), heat: until(heat_ends_at), all: isLast ? null : until(ends_at) };
}
