// Only the home page loads this: an installed site starts there, and a table's visitor is spared it.

// Plain HTTP has no service workers, and private windows refuse them. The site works without.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
