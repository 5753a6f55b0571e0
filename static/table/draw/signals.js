/** What a change of view sounds like: chimes, and words for a screen reader. */

import { element, find } from "./dom.js";
import { play } from "./sound.js";
import { margin, opening, outcome, verdict } from "./verdict.js";
import { onTurn, ownSeat, raceOpened, roundEnded, sameDeal, turnCame } from "../state/view.js";
import { cardName, sentence } from "./words.js";

/** @import { View } from "../state/view.js" */

const LINES_KEPT = 6;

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
 * Called as each view arrives rather than as it is drawn, because a hidden tab draws nothing.
 * Other people's passes are never mentioned.
 * @param {HTMLElement} root
 * @param {View | null} previous
 * @param {View} view
 */
export function signal(root, previous, view) {
  const say = (/** @type {Node | string} */ words) => announce(root, words);
  const continued = sameDeal(previous, view);

  if (view.phase === "passing" && view.hand.length && !(continued && previous.hand.length)) {
    const cards = view.hand.map(cardName).join(", ");
    say(sentence(gettext("Round %(round)s. You hold: %(cards)s."), { round: view.round, cards }));
  }
  if (turnCame(previous, view) && onTurn(view)) {
    const card = cardName(view.hand[view.hand.length - 1]);
    say(sentence(gettext("Your turn. New card: %(card)s."), { card }));
    play("turn");
  }
  if (raceOpened(previous, view)) {
    if (!ownSeat(view)?.asleep) {
      announce(root, element("span", "", gettext("Sleep!"), " ", opening(view)), "assertive");
    }
    play("race");
  } else if (view.phase === "race" && continued && view.called.length > previous.called.length) {
    play("asleep");
  }
  if (view.phase === "race" && ownSeat(view)?.asleep && !(continued && ownSeat(previous)?.asleep)) {
    say(gettext("You are asleep."));
  }
  if (view.result && roundEnded(previous, view)) {
    say(verdict(view, view.result));
    say(margin(view, view.result));
    if (view.you !== null && view.winners?.includes(view.you)) play("won");
    else play(view.result.caught === view.you ? "caught" : "safe");
  }
  if (view.phase === "over" && previous?.phase !== "over") say(outcome(view));
}
