// The server refuses a larger list before any page can answer, and what was pasted would be lost.

const MAX_BYTES = 2 ** 20 - 4096; // The rest of the form needs some room.

const form = /** @type {HTMLFormElement} */ (document.getElementById("class-list"));
const pasted = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
const chosen = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));

form.addEventListener("input", (event) => {
  // A file comes before pasted text, so pasting puts a chosen file aside.
  if (event.target === pasted) chosen.value = "";
  const size = new Blob([pasted.value]).size + (chosen.files?.[0]?.size ?? 0);
  chosen.setCustomValidity(size > MAX_BYTES ? (form.dataset.tooLarge ?? "") : "");
});
