/** The end of a match: the podium, the awards and the standings. */

import { drawing, element, fill, find, mark, write } from "./dom.js";
import { faceOf } from "./faces.js";
import { gameOf } from "../state/games.js";
import { runner } from "./lanes.js";
import { scoreOf } from "./marks.js";
import { awards, FIGURES, onlookers, podium, standings } from "../state/standings.js";
import { outcome, placeName, postscript } from "./verdict.js";
import { fittingName, raceTime, seatNames } from "./words.js";

/** @import { Award, Entrant } from "../state/standings.js" */
/** @import { View } from "../state/view.js" */

/** With more on the podium, names would not fit, and are left to the standings. */
const MOST_NAMED = 4;
const CONFETTI_PIECES = 9;

/** @param {number} count */
const inRounds = (count) =>
  interpolate(ngettext("in %(count)s round", "in %(count)s rounds", count), { count }, true);

/** @type {Record<Award["name"], {title: string, measure: (figure: number) => string}>} */
const AWARDS = {
  quickest: { title: gettext("Quickest reaction"), measure: raceTime },
  fours: { title: gettext("Most fours"), measure: inRounds },
  uncaught: { title: gettext("Never caught"), measure: inRounds },
};

/**
 * @param {HTMLElement} panel
 * @param {View} view
 * @param {unknown} facts All that the drawing follows from.
 */
export function drawPodium(panel, view, facts) {
  const steps = podium(view);
  const crowd = steps.flatMap(({ seats }) => seats).length;
  const winners = steps.find(({ place }) => place === 1)?.seats ?? [];
  const { emblem, win } = gameOf(view);
  panel.style.setProperty("--win", win);
  mark(panel, { abandoned: !view.winners, "many-winners": winners.length > 1 });
  mark(find(panel, ".podium"), { crowded: crowd > MOST_NAMED });
  write(find(panel, ".outcome"), outcome(view));
  write(find(panel, ".postscript"), postscript(view));
  fill(find(panel, ".podium"), facts, () => steps.map((each) => step(view, each)));
  fill(find(panel, ".onlookers"), facts, () => onlookers(view).map(onlooker));
  fill(find(panel, ".confetti"), facts, () =>
    Array.from({ length: winners.length ? CONFETTI_PIECES : 0 }, () => drawing(emblem, "")),
  );
  fill(find(panel, ".awards"), facts, () => awards(view).map((each) => award(view, each)));

  for (const heading of panel.querySelectorAll("[data-figure]")) {
    const shown = FIGURES[view.ending].some((name) => name === heading.getAttribute("data-figure"));
    heading.toggleAttribute("hidden", !shown);
  }
  fill(find(panel, ".standings tbody"), facts, () => standings(view).map((seat) => row(view, seat)));
}

/**
 * @param {View} view
 * @param {{place: number, seats: Entrant[]}} step
 */
function step(view, { place, seats }) {
  const figures = seats.map((seat) => {
    const figure = element(
      "span",
      "podium-figure",
      place === 1 ? drawing("trophy", "trophy") : "",
      faceOf(seat, seat.number, place === 1 ? "happy" : "awake"),
      fittingName(view, seat.number),
    );
    figure.dataset.seat = String(seat.number);
    return figure;
  });
  const block = element("b", "podium-block", String(place));
  const made = element("div", "podium-step", element("div", "podium-figures", ...figures), block);
  made.dataset.place = String(place);
  made.style.setProperty("--count", String(seats.length));
  return made;
}

/** @param {Entrant} seat */
function onlooker(seat) {
  const figure = element("span", "", faceOf(seat, seat.number, "happy"));
  figure.dataset.seat = String(seat.number);
  return figure;
}

/**
 * @param {View} view
 * @param {Award} award
 */
function award(view, { name, seats, figure }) {
  const { title, measure } = AWARDS[name];
  return element(
    "li",
    "award",
    drawing(`award-${name}`, ""),
    element("small", "", title),
    " ",
    element("b", "", seatNames(view, seats)),
    " ",
    element("span", "", measure(figure)),
  );
}

/**
 * @param {View} view
 * @param {Entrant} seat
 */
function row(view, seat) {
  const won = seat.place === 1;
  const name = element("th", "", runner(view, seat.number, won ? "happy" : "awake"));
  name.setAttribute("scope", "row");
  const counts = { ...seat, catches: seat.caught, "scored-fours": seat.points };
  const figures = FIGURES[view.ending].map((figure) =>
    figure === "caught" ? scoreOf(view, seat) : String(counts[figure]),
  );
  const cells = [...figures, String(seat.wins)].map((content) => element("td", "", content));
  return element("tr", won ? "won" : "", element("td", "", placeName(seat.place)), name, ...cells);
}
