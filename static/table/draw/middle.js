/** The middle of the table: the stock and discards, tokens and news. */

import { drawing, element, fill, find, mark, write } from "./dom.js";
import { gameOf } from "../state/games.js";
import { passesMade, passLimit } from "../state/passing.js";
import { shownPhase } from "../state/view.js";
import { fittingName, sentence } from "./words.js";

/** @import { View } from "../state/view.js" */

/** The passes are shown only once this share of them has been made. */
const NEARLY_ALL = 0.8;

/**
 * @param {HTMLElement} root
 * @param {View} view
 */
export function drawMiddle(root, view) {
  for (const name of /** @type {const} */ (["stock", "discards"])) {
    mark(find(root, `[data-pile=${name}] b`), { bare: view[name] === 0 });
  }
  drawPassCount(root, view);
  drawTokens(find(root, ".tokens"), view);
  const { token, alarm, catch: caught } = gameOf(view);
  mark(root, { "with-tokens": token !== null });
  root.style.setProperty("--alarm", alarm);
  root.style.setProperty("--catch", caught);

  const news = newsOf(view);
  const banner = find(root, ".dial-news");
  fill(
    banner,
    news.map((part) => part.textContent),
    () => news,
  );
  banner.hidden = news.length === 0;
  find(root, ".piles").hidden = news.length > 0;
}

/**
 * A warning that the race is about to begin by itself. A replay shows the count throughout.
 * @param {HTMLElement} root
 * @param {View} view
 */
function drawPassCount(root, view) {
  const [passes, limit] = [passesMade(view), passLimit(view)];
  const count = find(root, ".pass-count");
  const shown = passes >= limit * NEARLY_ALL || root.classList.contains("face-up");
  count.toggleAttribute("hidden", !shown);
  if (shown) write(count, sentence(gettext("%(passes)s/%(limit)s passes"), { passes, limit }));
}

/**
 * One too few. Those that are left stay where they lie, and which goes first varies with the deal.
 * @param {HTMLElement} row
 * @param {View} view
 */
function drawTokens(row, view) {
  const { token } = gameOf(view);
  const count = token ? Math.max(0, view.ring.length - 1) : 0;
  const taken = view.seats.filter((seat) => seat?.asleep).length;
  row.hidden = count === 0;
  row.style.setProperty("--count", String(count));
  fill(row, [token, count], () =>
    Array.from({ length: count }, () => drawing(token ?? "", "token")),
  );
  for (const [index, each] of [...row.querySelectorAll("svg")].entries()) {
    each.style.setProperty("--turn", String(index - (count - 1) / 2));
    mark(each, { taken: (index + view.deal) % count < taken });
  }
  const left = { count: Math.max(0, count - taken) };
  row.setAttribute("aria-label", interpolate(gettext("Left to take: %(count)s"), left, true));
}

/**
 * What takes the place of the piles while no card can move.
 * @param {View} view
 */
function newsOf(view) {
  const headline = (/** @type {string} */ text) => element("strong", "", text);
  if (view.result) return [headline(gettext("Caught!")), fittingName(view, view.result.caught)];
  if (shownPhase(view) === "race") {
    const cause =
      view.opener === null
        ? sentence(gettext("%(limit)s passes"), { limit: passLimit(view) })
        : fittingName(view, view.opener);
    const { emblem, cry } = gameOf(view);
    return [drawing(emblem, ""), headline(cry), cause];
  }
  if (view.phase === "lobby") return [element("span", "", gettext("Waiting to start"))];
  return view.paused ? [headline(gettext("Paused"))] : [];
}
