// The form at /one-screen/: it asks for no more players than fit, and shows each chosen face.

/** By the screen and not the window, which shrinks when a tablet's keyboard comes up. */
const IS_PHONE = Math.min(screen.width, screen.height) < 500;

const form = /** @type {HTMLFormElement} */ (document.querySelector(".one-screen"));
const onAPhone = /** @type {HTMLInputElement} */ (form.elements.namedItem("on_a_phone"));
const rows = /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll(".new-players > *"));

/** A row that has something in it always shows. Of the empty ones, one shows if there is room. */
function showRows() {
  onAPhone.value = IS_PHONE ? "on" : "";
  const empty = [...rows].filter(
    (row) => !row.querySelector("input")?.value && !row.querySelector("[role=alert]"),
  );
  const others = form.querySelectorAll("[name=known]:checked").length + rows.length - empty.length;
  const hasRoom = others < (IS_PHONE ? 1 : rows.length);
  for (const row of rows) {
    const isOffered = !empty.includes(row) || (hasRoom && row === empty[0]);
    row.hidden = !isOffered && !row.contains(document.activeElement);
  }
}

function showFaces() {
  for (const radio of form.querySelectorAll(".face-radios :checked")) {
    const shown = radio.closest("details")?.querySelector("[data-chosen-face]");
    shown?.replaceChildren(/** @type {Element} */ (radio.nextElementSibling).cloneNode(true));
    shown?.classList.add("chosen");
  }
}

form.addEventListener("input", showRows);
form.addEventListener("change", showFaces);
addEventListener("pageshow", showRows);
showRows();
showFaces();
