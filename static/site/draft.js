// Back may fetch the New table form afresh. The history remembers that it is still the same one, so
// that sending it again opens no second table.

const draft = /** @type {HTMLInputElement} */ (document.querySelector("[name=draft]"));

draft.value = history.state?.draft ?? draft.value;
history.replaceState({ draft: draft.value }, "");
