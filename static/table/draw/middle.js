/** The middle of the table: the stock and discards, the dial of passes, tokens and news. */

import { drawing, element, fill, find, mark, write } from "./dom.js";
import { gameOf } from "../state/games.js";
import { passesMade, passLimit } from "../state/passing.js";
import { shownPhase } from "../state/view.js";
import { fittingName, sentence } from "./words.js";

/** @import { View } from "../state/view.js" */

/**
 * @param {HTMLElement} root
 * @param {View} view
 */
export function drawMiddle(root, view) {
  for (const name of /** @type {const} */ (["stock", "discards"])) {
    const pile = find(root, `[data-pile=${name}] b`);
    write(pile, String(view[name]));
    mark(pile, { bare: view[name] === 0 });
  }
  const [passes, limit] = [passesMade(view), passLimit(view)];
  const count = sentence(gettext("%(passes)s/%(limit)s passes"), { passes, limit });
  write(find(root, ".pass-count"), count);
  find(root, ".dial-progress").style.strokeDasharray = `${passes / limit} 2`;
  drawTokens(find(root, ".tokens"), view);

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
    return [headline(gameOf(view).cry), cause];
  }
  if (view.phase === "lobby") return [element("span", "", gettext("Waiting to start"))];
  return view.paused ? [headline(gettext("Paused"))] : [];
}
