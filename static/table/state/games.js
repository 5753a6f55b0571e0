/**
 * What each game looks and sounds like, as the server defines it. How it is played follows from a
 * view's `passing`, `signal`, `false_call` and `ending`, and never from anything here.
 */

import { playsForPoints } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * `Art` and `TableWords`, which games/definitions/parts.py explains.
 * @typedef {Record<"sign" | "costume" | "token", string | null>
 *   & Record<"alarm" | "catch" | "win" | "echo", string>
 *   & Record<"emblem" | "name" | "letters" | "call" | "cry" | "hurry" | "you_called", string>
 *   & Record<"they_called" | "called" | "look_out" | "slowest" | "no_call" | "lot", string>
 *   & Record<"false_call" | "beaten", string>} Game
 */

/** @type {Record<string, Game>} Filled in by draw/board.js. */
export const GAMES = {};

/**
 * A page that was open before an upgrade draws a new game as Sleep.
 * @param {Pick<View, "game">} view
 */
export const gameOf = (view) => GAMES[view.game] ?? GAMES.sleep;

/**
 * A letter, or a few, for each time that a seat may be caught, or null where catches are shown as marks.
 * @param {Pick<View, "game" | "limit" | "ending">} view
 */
export function lettersOf(view) {
  const word = gameOf(view).letters;
  const letters = word.includes("-") ? word.split("-") : [...word];
  return !playsForPoints(view) && letters.length === view.limit ? letters : null;
}
