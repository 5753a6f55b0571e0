/** Keeps the screen on, where the browser allows it. */

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** @param {boolean} on */
export function keepScreenOn(on) {
  if (on === wanted) return;
  wanted = on;
  if (on) acquire();
  else lock?.then((held) => held?.release());
}

function acquire() {
  if (!wanted || lock || document.hidden || !navigator.wakeLock) return;
  const lost = () => (lock = null);
  lock = navigator.wakeLock.request("screen").then((held) => {
    held.addEventListener("release", lost);
    return held;
  }, lost);
}

// A lock is lost when the page is hidden, and some browsers grant one only to a touch.
document.addEventListener("visibilitychange", acquire);
addEventListener("pointerup", acquire);
