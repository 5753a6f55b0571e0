// Tells the server the viewer's time zone, and mends the dates of a page drawn without it.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const page = document.documentElement;
const YEAR_SECONDS = 365 * 24 * 3600;

function localiseTimes() {
  for (const time of document.querySelectorAll("time")) {
    // A bare date or a duration belongs to no zone.
    if (!/^\d.*T/.test(time.dateTime)) continue;
    time.textContent = new Date(time.dateTime).toLocaleString(page.lang, {
      dateStyle: "medium",
      timeStyle: "withTime" in time.dataset ? "short" : undefined,
    });
  }
}

if (zone && zone !== page.dataset.timezone) {
  document.cookie = `sleep_timezone=${zone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  localiseTimes();
  document.addEventListener("htmx:afterSwap", localiseTimes);
}
