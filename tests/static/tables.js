/** Views of the games in which everybody passes at once. You are seat 0, and seat 2 has dealt. */

import { aSeat, aView } from "./views.js";

const shared = { signal: "quiet", false_call: "caught", turn: null, dealer: 2, ring: [0, 1, 2] };

const seated = (counts, called) =>
  counts.map((passes, seat) => aSeat({ passes, asleep: called.includes(seat) }));

/** `counts` are the passes of each seat. */
export const together = ({ counts = [0, 0, 0], called = [], ...changes } = {}) =>
  aView({
    ...shared,
    passing: "together",
    called,
    seats: seated(counts, called),
    waiting_for: [0, 1, 2].filter((n) => counts[n] === Math.min(...counts) && !called.includes(n)),
    ...changes,
  });

export const flow = ({ counts = [0, 0, 0], called = [], ...changes } = {}) =>
  aView({
    ...shared,
    passing: "flow",
    called,
    seats: seated(counts, called),
    hand: ["7H", "7S", "KD", "2C", "3C"],
    upcoming: "9D",
    waiting_for: [0],
    ...changes,
  });

export const SIGN = { phase: "race", opener: 1, called: [1] };
