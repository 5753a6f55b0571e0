/** Passing something on to a friend, also over plain HTTP, where browsers hold back their APIs. */

/**
 * Without the clipboard API there is the old command, or else the selection to copy by hand.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {Promise<"copied" | "selected">}
 */
export async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return "copied";
  } catch {
    field.hidden = false;
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy") ? "copied" : "selected";
  }
}

/**
 * @param {ShareData} data
 * @returns {Promise<boolean>} Whether the device's share sheet opened, even if it was dismissed.
 */
export async function offerShareSheet(data) {
  try {
    await navigator.share(data);
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}
