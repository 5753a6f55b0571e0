/** The organiser's buttons. They are sent without leaving the page, which may be on a wall. */

import { labelOf, say } from "./draw.js";
import { shownTables } from "./state.js";
import "../site/csrf.js";
import { fill, find } from "../table/draw/dom.js";

/** @import { Sheet } from "./state.js" */

const dialog = document.querySelector("dialog");

export function listenToOrders() {
  document.querySelector(".open-manage")?.addEventListener("click", () => dialog?.showModal());
  for (const form of document.querySelectorAll("form")) {
    if (!("orders" in form.dataset)) continue;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!form.ariaBusy) send(form, /** @type {HTMLButtonElement} */ (event.submitter).value);
    });
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {string} order
 */
async function send(form, order) {
  const [body, output] = [new FormData(form), find(form, "output")];
  body.set("order", order);
  form.ariaBusy = "true";
  output.textContent = "";
  try {
    const answer = await fetch(form.action, { method: "POST", body });
    const explains = answer.headers.get("Content-Type")?.startsWith("text/plain");
    if (answer.ok) form.reset();
    if (answer.ok) output.textContent = !form.matches(".orders") ? say("saved") : "";
    else output.textContent = explains ? await answer.text() : say("unsent");
  } catch {
    output.textContent = say("unsent");
  }
  form.ariaBusy = null;
}

/** @param {Sheet} sheet */
export function drawChoices(sheet) {
  if (!document.querySelector("select[name=entrant]")) return;
  const names = sheet.standings.map((line) => [labelOf(line), String(line.id)]);
  names.sort(([one], [other]) => one.localeCompare(other));
  offer("entrant", names);
  const inPlay = shownTables(sheet).filter((table) => table.inPlay);
  offer(
    "table",
    inPlay.map(({ code, number }) => [say("table", { number }), code]),
  );
}

/**
 * What was chosen stays chosen. If it has gone, nothing is: a press must not hit somebody else.
 * @param {string} name
 * @param {string[][]} choices
 */
function offer(name, choices) {
  const select = /** @type {HTMLSelectElement} */ (find(document, `select[name=${name}]`));
  const chosen = select.value;
  fill(select, choices, () =>
    [["", ""], ...choices].map(([text, key]) => Object.assign(new Option(text, key), { dir: "auto" })),
  );
  select.value = chosen;
}
