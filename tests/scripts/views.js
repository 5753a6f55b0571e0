/** Views as the server sends them. A test names only the fields that matter to it. */

export const aSeat = (changes = {}) => ({
  label: "Ada",
  bot: null,
  cards: 4,
  caught: 0,
  asleep: false,
  away: false,
  ready: false,
  guest: true,
  wins: 0,
  ...changes,
});

export const aResult = (changes = {}) => ({
  caught: 2,
  reactions: [0, 300, null],
  hands: [[], [], []],
  by_lot: false,
  ...changes,
});

/** Three seats at the first pass. You have the first, and it is the second's turn. */
export const aView = (changes = {}) => ({
  type: "view",
  phase: "passing",
  round: 1,
  limit: 3,
  you: 0,
  hand: ["7H", "7S", "KD", "2C"],
  dealer: 1,
  turn: 1,
  passes: 0,
  stock: 39,
  discards: 0,
  opener: null,
  called: [],
  seats: [aSeat(), aSeat({ label: "Bea", cards: 5 }), aSeat({ label: "Cy" })],
  result: null,
  winners: null,
  host: 0,
  paused: null,
  clock_ms: null,
  redealt: null,
  rated: false,
  watchers: 0,
  claims: [],
  emote: null,
  next: null,
  ...changes,
});
