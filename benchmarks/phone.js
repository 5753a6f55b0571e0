// Runs in the page before its own scripts, and measures it for phone.py.

const CARD_MS = 700;

window.probes = {
  socketOpenAt: 0,
  received: 0,
  pressedAt: 0,
  raceShownAt: null,

  /** A mark is added in the frame that draws the race, and Chromium says when that was shown. */
  watchForRace() {
    const stage = document.querySelector(".stage");
    const mark = document.createElement("p");
    mark.textContent = "race";
    mark.setAttribute("elementtiming", "race");
    mark.style.cssText = "position: fixed; top: 0; z-index: 99";
    new MutationObserver((_, observer) => {
      if (stage.dataset.phase !== "race") return;
      observer.disconnect();
      document.body.append(mark);
    }).observe(stage, { attributeFilter: ["data-phase"] });
    this.raceShownAt = new Promise((resolve) => {
      new PerformanceObserver((entries, observer) => {
        observer.disconnect();
        mark.remove();
        resolve(entries.getEntries()[0].renderTime);
      }).observe({ type: "element" });
    });
  },

  /** Pass the least useful card at a person's pace, and call on four or in a race. */
  playOn() {
    const edges = [...document.querySelectorAll(".edge")];
    const sides = edges.length ? edges : [document.querySelector(".stage")];
    const press = (button) => {
      const key = button.getAttribute("aria-keyshortcuts");
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    };
    const move = (side) => {
      const cards = [...side.querySelectorAll(".hand-card")];
      const ranks = cards.map(({ dataset }) => dataset.card[0]);
      const counts = ranks.map((rank) => ranks.filter((other) => other === rank).length);
      const mustCall = counts.includes(4) || document.querySelector(".stage[data-phase=race]");
      if (mustCall) press(side.querySelector(".sleep-button"));
      else if (side.matches(".your-turn")) press(cards[counts.indexOf(Math.min(...counts))]);
    };
    // People do not press in the same frame, which would be cheaper.
    sides.forEach((side, n) => setTimeout(() => setInterval(move, CARD_MS, side), (n * CARD_MS) / sides.length));
  },
};

addEventListener("pointerdown", (event) => (window.probes.pressedAt = event.timeStamp), true);

window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("open", () => (window.probes.socketOpenAt ||= performance.now()));
    this.addEventListener("message", ({ data }) => (window.probes.received += data.length));
  }
};
