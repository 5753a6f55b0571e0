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
 * @property {number} rounds
 * @property {boolean} locked
 * @property {boolean} held
 * @property {boolean} attended
 * @property {number | null} next_at
 * @property {number | null} you
 * @property {string | null} table
 * @property {{code: string, entrants: number[]}[]} tables
 * @property {string[]} in_play
 * @property {Record<string, number>} rounds_played
 * @property {number} leaders
 * @property {Line[]} standings
 *
 * @typedef {object} Viewer
 * @property {boolean} organiser
 * @property {boolean} screen A big screen speaks to the room, even if its owner is entered.
 */

const [FEWEST, MOST, SMALLEST_TABLE, FINALISTS] = [4, 120, 2, 5];

/** @param {Sheet} sheet */
export const isOver = ({ status }) => status === "finished" || status === "abandoned";

/** @param {Sheet} sheet */
export const isFinal = ({ heat, heats }) => heat > heats;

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
export function whatComesNext(sheet, { organiser, screen }) {
  const own = screen ? undefined : ownLine(sheet);
  const finalIsNext = sheet.heat === sheet.heats;
  if (sheet.status === "lobby") {
    if (sheet.standings.length < FEWEST) return "tooFew";
    if (organiser) return "mayStart";
    return sheet.attended ? "awaitStart" : "anybodyMayStart";
  }
  if (own && sheet.table) return "toTable";
  if (isFinal(sheet)) return "finalInPlay";
  if (own && own.state !== "present") return own.state === "away" ? "youAreAway" : "youLeft";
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
export function conditions(sheet, { organiser, screen }) {
  const { status, heat, heats, locked, held, standings } = sheet;
  const own = ownLine(sheet);
  const open = heat < heats && !locked && standings.length < MOST;
  return {
    lobby: status === "lobby",
    started: status !== "lobby",
    playing: status === "playing",
    interval: status === "interval",
    names: status === "lobby" || (sheet.leaders > 0 && !(screen && status === "playing")),
    open,
    closed: !open,
    mayStart: status === "lobby" && standings.length >= FEWEST && (organiser || !sheet.attended),
    mayHold: heat > 0 && !isFinal(sheet) && !held,
    mayRelease: held && (organiser || !sheet.attended),
    mayLock: heat < heats && !locked,
    mayUnlock: heat < heats && locked,
    mayReturn: own !== undefined && own.state !== "present" && !isFinal(sheet),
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
    round: Math.min(rounds_played[code] + 1, rounds),
    played: in_play.includes(code) ? rounds_played[code] : rounds,
  }));
}
