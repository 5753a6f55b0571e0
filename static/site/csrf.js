// A page may stay open while somebody signs up in another tab, which changes the token that forms
// must carry, and pushed forms come without one. So each form gets the present token as it is sent.

export const csrfToken = () => /(?:^|; )sleep_csrf=(\w+)/.exec(document.cookie)?.[1] ?? "";

/** @param {SubmitEvent} event */
function renewToken({ target }) {
  const field = /** @type {Element} */ (target).querySelector("[name=csrfmiddlewaretoken]");
  if (csrfToken()) field?.setAttribute("value", csrfToken());
}

document.addEventListener("submit", renewToken, true);
