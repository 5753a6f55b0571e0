// The page may show another date than the player's: it was left open past midnight, or it was
// drawn before local-time.js had told the server this browser's time zone.

const { today } = /** @type {HTMLElement} */ (document.querySelector("[data-today]")).dataset;
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);

function reloadOnAnotherDay() {
  const isToday = new Date(`${today}T12:00`).toDateString() === new Date().toDateString();
  if (!isToday && !document.hidden) location.reload();
}

// Only once, or a device whose clock is wrong would reload for ever.
if (arrival?.type !== "reload") reloadOnAnotherDay();
document.addEventListener("visibilitychange", reloadOnAnotherDay);
