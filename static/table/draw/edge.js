/** One person's edge of a shared screen: their name, cards and call button, and how a round ended. */

import { drawControls } from "./controls.js";
import { forfeitNews } from "./corrections.js";
import { element, fill, find, mark, write } from "./dom.js";
import { faceOf } from "./faces.js";
import { Hand } from "./hand.js";
import { pointAtNextPress } from "./little-ones.js";
import { cheerFor, isForLittleOnes } from "../state/little-ones.js";
import { scoreOf } from "./marks.js";
import { wobble } from "./motion.js";
import { play } from "./sound.js";
import { podium } from "../state/standings.js";
import { listenToTouch } from "../input/touch.js";
import { margin, outcome, placeName, verdict } from "./verdict.js";
import { dealtIn, ownSeat, turnCame } from "../state/view.js";
import { fittingName } from "./words.js";

/** @import { Keys } from "../input/key-clusters.js" */
/** @import { Player } from "../state/player.js" */
/** @import { View } from "../state/view.js" */

export class Edge {
  /** @type {View | null} */
  #drawn = null;
  #queueCall;

  /**
   * @param {HTMLElement} root A copy of the template in templates/one_screen/edges.html.
   * @param {Player} player
   * @param {Keys} keys
   * @param {(edge: Edge, pressedAt: number) => void} queueCall
   */
  constructor(root, player, keys, queueCall) {
    this.root = root;
    this.player = player;
    this.keys = keys;
    this.#queueCall = queueCall;
    this.hand = new Hand(root, null, keys.cards.toUpperCase());
    find(root, ".sleep-button").setAttribute("aria-keyshortcuts", keys.call.toUpperCase());
    listenToTouch(this);
    // Safari zooms, and goes back from the screen's rim, whatever `touch-action` says.
    root.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  }

  redraw() {
    this.player.onChange();
  }

  /** @param {number} pressedAt */
  call(pressedAt) {
    this.#queueCall(this, pressedAt);
    if (this.player.mayCall) wobble(find(this.root, ".sleep-button svg"));
  }

  draw() {
    const { root, player } = this;
    const [previous, view] = [this.#drawn, player.view];
    const seat = view && ownSeat(view);
    if (!view || !seat || view.you === null) return;
    this.#drawn = view;
    const { you } = view;
    root.setAttribute("aria-label", seat.label);
    fill(find(root, ".edge-person"), [seat.label, seat.face, seat.caught, seat.points], () => [
      faceOf(seat, you),
      fittingName(view, you),
      scoreOf(view, seat),
    ]);
    drawControls(root, view, player);
    this.hand.draw(previous, view, player);
    if (view.forfeit && !view.result) write(find(root, ".prompt"), forfeitNews(view, view.forfeit.card));
    if (isForLittleOnes(view)) pointAtNextPress(root, view, player);
    if (turnCame(previous, view)) play("turn");

    const news = find(root, ".edge-news");
    news.hidden = dealtIn(view) && !view.result && view.phase !== "over";
    mark(root, { "has-news": !news.hidden, "is-caught": view.result?.caught === you });
    if (!news.hidden) fill(news, [view.deal, view.phase, view.result], () => newsOf(view));
  }
}

/** @param {View} view */
function newsOf(view) {
  const { result } = view;
  const headline = (/** @type {Node | string} */ words) => element("b", "", words);
  if (isForLittleOnes(view)) return [headline(cheerFor(view))];
  if (view.phase === "over") return [headline(outcome(view)), element("p", "", ...bestOf(view))];
  if (!result) return [headline(gettext("You are out"))];
  return [headline(verdict(view, result)), element("p", "", margin(view, result))];
}

/** @param {View} view */
function bestOf(view) {
  const steps = podium(view).sort((one, other) => one.place - other.place);
  return steps.map(({ place, seats }) => {
    const faces = seats.map((seat) => faceOf(seat, seat.number, "happy"));
    return element("span", "", placeName(place), ...faces);
  });
}
