/** A watcher may ask for the seat of a guest who is not there, and is told what came of it. */

import { element, fill, find, write } from "./dom.js";
import { claimableSeats, standingOf } from "../state/absence.js";
import { seatName, sentence } from "./words.js";

/** @import { View } from "../state/view.js" */

const STANDINGS = {
  asked: gettext("%(name)s has been asked."),
  "asked the screen": gettext("The host has been asked."),
  "awaiting host": gettext("The host is offline, so the next host will be asked."),
  "nobody there": gettext("Nobody is here to let you in. Wait for a player, or use your key."),
  refused: gettext("Your request for the seat was refused."),
  lapsed: gettext("The seat that you asked for is no longer waiting for anybody."),
  unseated: gettext("Your seat has moved to another phone or computer. Here you are watching."),
};

/**
 * @param {HTMLElement} root
 * @param {View} view
 */
export function drawSeatRequest(root, view) {
  const seats = claimableSeats(view);
  const standing = standingOf(view, Number(root.dataset.player));
  const name = typeof view.decider === "number" ? seatName(view, view.decider) : "";
  const choices = find(root, ".seat-choices");
  write(find(root, "[role=status]"), standing ? sentence(STANDINGS[standing], { name }) : "");
  find(root, ".seat-asking").hidden = seats.length === 0;
  fill(
    choices,
    seats.map((seat) => [seat, view.seats[seat]?.label]),
    () =>
      seats.map((seat) => {
        const words = sentence(gettext("Ask for the seat of %(name)s"), {
          name: seatName(view, seat),
        });
        return Object.assign(element("button", "button small", words), {
          name: "seat",
          value: seat,
        });
      }),
  );
}
