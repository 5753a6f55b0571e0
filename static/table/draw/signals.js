/** What a change of view sounds like: chimes, and words for a screen reader. */

import { FORFEIT_ADVICE, forfeitNews, missedNews } from "./corrections.js";
import { awaitsDeck } from "../state/decks.js";
import { element, find } from "./dom.js";
import { buzz, play } from "./sound.js";
import { margin, matchNews, opening, roundNews } from "./verdict.js";
import { gameOf } from "../state/games.js";
import { cheerFor, isForLittleOnes } from "../state/little-ones.js";
import { beatPlayed } from "../state/passing.js";
import {
  alarmRaised,
  newCallers,
  ownSeat,
  quietRace,
  roundEnded,
  sameDeal,
  shownPhase,
  turnCame,
} from "../state/view.js";
import { cardName, seatName, sentence } from "./words.js";

/** @import { View } from "../state/view.js" */

const LINES_KEPT = 6;
const ALARM_BUZZ = [140, 50, 140];
const CAUGHT_BUZZ = [300];
/** Until the winner's step has risen, in podium.css. */
const WIN_WAIT_S = 1.4;

/**
 * @param {HTMLElement} root
 * @param {Node | string} words
 * @param {"polite" | "assertive"} manner
 */
export function announce(root, words, manner = "polite") {
  const region = find(root, `.announcer[aria-live=${manner}]`);
  region.append(element("p", "", words));
  if (region.children.length > LINES_KEPT) region.children[0].remove();
}

/**
 * Where cards come quickly, each takes the place of the last, so that no backlog hides a sign.
 * @param {HTMLElement} root
 * @param {View} view
 * @param {string} card
 */
export function announceCard(root, view, card) {
  root.querySelector(".announcer .card-news")?.parentElement?.remove();
  const words = sentence(gettext("New: %(card)s."), { card: cardName(view, card) });
  words.className = "card-news";
  announce(root, words);
}

/**
 * @param {HTMLElement} root
 * @param {View} view
 */
export function announceHand(root, view) {
  if (shownPhase(view) !== "passing" || !view.hand.length || awaitsDeck(view)) return;
  const cards = view.hand.map((card) => cardName(view, card)).join(", ");
  const words = gettext("Round %(round)s. You hold: %(cards)s.");
  announce(root, sentence(words, { round: view.round, cards }));
}

/**
 * Called as each view arrives rather than as it is drawn, because a hidden tab draws nothing.
 * Other people's passes are never mentioned.
 * @param {HTMLElement} root
 * @param {View | null} previous
 * @param {View} view
 */
export function signal(root, previous, view) {
  const say = (/** @type {Node | string} */ words) => announce(root, words);
  const continued = sameDeal(previous, view);

  if (!(continued && previous.hand.length)) announceHand(root, view);
  if (turnCame(previous, view)) {
    const card = cardName(view, view.hand[view.hand.length - 1]);
    say(sentence(gettext("Your turn. New card: %(card)s."), { card }));
    play("turn");
  }
  if (view.forfeit && !view.result && !(continued && previous.forfeit)) {
    [forfeitNews(view, view.forfeit.card), FORFEIT_ADVICE].forEach(say);
    buzz(CAUGHT_BUZZ);
  }
  if (continued && beatPlayed(previous, view)) play("beat");
  if (view.phase === "race") signalRace(root, previous, view);
  if (isForLittleOnes(view) && (view.result || view.winners)) {
    signalCheer(root, previous, view);
    return;
  }
  if (view.result && roundEnded(previous, view)) {
    [...roundNews(view, view.result), missedNews(view)].filter(Boolean).forEach(say);
    play(gameOf(view).catch);
    if (view.result.caught === view.you) buzz(CAUGHT_BUZZ);
    if (view.winners?.some((seat) => !view.seats[seat]?.bot)) play(gameOf(view).win, WIN_WAIT_S);
  } else if (view.result && String(view.result.late) !== String(previous?.result?.late)) {
    say(margin(view, view.result));
  }
  if (view.phase === "over" && previous?.phase !== "over") matchNews(view).forEach(say);
}

/**
 * @param {HTMLElement} root
 * @param {View | null} previous
 * @param {View} view
 */
function signalRace(root, previous, view) {
  const game = gameOf(view);
  const callers = newCallers(previous, view);
  if (quietRace(view)) {
    for (const seat of callers.filter((each) => each !== view.you)) {
      announce(root, sentence(game.they_called, { name: seatName(view, seat) }));
    }
  } else if (alarmRaised(previous, view)) {
    if (!ownSeat(view)?.asleep) {
      announce(root, element("span", "", game.cry, " ", opening(view)), "assertive");
    }
    play(game.alarm);
    buzz(ALARM_BUZZ);
  } else if (callers.length) {
    play(game.echo);
  }
  if (callers.some((seat) => seat === view.you)) announce(root, game.you_called);
}

/**
 * Little ones hear the same whoever was caught, and whoever won.
 * @param {HTMLElement} root
 * @param {View | null} previous
 * @param {View} view
 */
function signalCheer(root, previous, view) {
  if (previous?.phase === view.phase && sameDeal(previous, view)) return;
  announce(root, cheerFor(view));
  const game = gameOf(view);
  if (previous) play(view.winners ? game.win : game.catch);
}
