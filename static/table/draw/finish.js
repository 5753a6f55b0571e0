/** The photo finish after each round, and the standings after the match. */

import { cardFace } from "./cards.js";
import { drawing, element, fill, find, mark, write } from "./dom.js";
import { caughtMarks } from "./seat.js";
import { followers, margin, opening, openingCards, outcome, verdict } from "./verdict.js";
import { ownSeat } from "../state/view.js";
import { milliseconds, seatName } from "./words.js";

/** @import { Result, View } from "../state/view.js" */

/**
 * @param {HTMLElement} panel
 * @param {View} view
 */
export function drawFinish(panel, view) {
  const { result, winners } = view;
  const over = view.phase === "over";
  panel.hidden = !over && !result;
  if (panel.hidden) return;

  const facts = [view.round, result, view.you, view.seats.map((seat) => seat?.label)];
  find(panel, ".finish-match").hidden = !over;
  find(panel, ".standings").hidden = view.round === 0;
  if (over) {
    write(find(panel, ".outcome"), outcome(view));
    mark(panel, { abandoned: !winners, "many-winners": winners !== null && winners.length > 2 });
    fill(find(panel, ".standings tbody"), facts, () => standings(view));
  }

  const finish = over && !winners ? null : result;
  find(panel, ".finish-round").hidden = !finish;
  if (finish) {
    const marks = over ? "" : caughtMarks(view.seats[finish.caught]?.caught ?? 0, view.limit);
    fill(find(panel, ".verdict"), [facts, over], () => [verdict(view, finish), marks]);
    write(find(panel, ".margin"), margin(view, finish));
    fill(find(panel, ".lanes"), facts, () => lanes(view, finish));
  }

  const seat = ownSeat(view);
  const ready = find(panel, ".ready-button");
  find(panel, ".finish-next").hidden = over;
  ready.hidden = !seat;
  ready.setAttribute("aria-disabled", String(Boolean(seat?.ready)));
  write(ready, seat?.ready ? gettext("Waiting…") : gettext("Ready"));
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {"asleep" | "awake" | "caught"} face
 */
function runner(view, seat, face) {
  const label = element("span", "runner", drawing(`face-${face}`, ""), seatName(view, seat));
  label.dataset.seat = String(seat);
  mark(label, { you: seat === view.you });
  return label;
}

/**
 * The opener and their cards, then a bar for each time, then those who never called.
 * @param {View} view
 * @param {Result} result
 */
function lanes(view, result) {
  const { caught, reactions } = result;
  const slowest = Math.max(1, ...reactions.map((time) => time ?? 0));
  const awake = [...view.seats.keys()].filter((seat) => !view.called.includes(seat));
  const longest = awake.length ? slowest * 1.15 : slowest;

  const rows = [...followers(view, result), ...awake].map((seat) => {
    const time = reactions[seat];
    const bar = element("span", "lane-bar");
    bar.style.setProperty("--share", String(time === null ? 1 : time / longest));
    const face = seat === caught ? "caught" : time === null ? "awake" : "asleep";
    const label = element(
      "span",
      "lane-time",
      time === null ? gettext("no call") : milliseconds(time),
    );
    const row = element("li", "lane", runner(view, seat, face), bar, label);
    mark(row, { caught: seat === caught, awake: time === null });
    return row;
  });

  if (view.opener === null) return [element("li", "lane-note", opening(view)), ...rows];
  const cards = element("span", "small-cards", ...openingCards(view, result).map(cardFace));
  const label = element("span", "lane-time", gettext("opened"));
  return [element("li", "lane", runner(view, view.opener, "asleep"), cards, label), ...rows];
}

/** @param {View} view */
function standings(view) {
  return view.seats
    .flatMap((seat, number) => (seat ? [{ ...seat, number }] : []))
    .sort((one, other) => one.caught - other.caught)
    .map(({ number, caught, wins }) => {
      const won = Boolean(view.winners?.includes(number));
      const name = element("th", "", runner(view, number, won ? "asleep" : "awake"));
      name.setAttribute("scope", "row");
      const marks = element("td", "", caughtMarks(caught, view.limit));
      return element("tr", won ? "won" : "", name, marks, element("td", "", String(wins)));
    });
}
