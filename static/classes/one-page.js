/** Shrinks the report until it prints on one landscape page, of A4 or of Letter. */

/** What both papers have inside the margins of report.css, in CSS pixels. */
const [WIDTH, HEIGHT] = [979, 718];

const report = /** @type {HTMLElement} */ (document.querySelector(".report"));
document.querySelector(".print")?.addEventListener("click", () => print());

addEventListener("beforeprint", () => {
  report.classList.add("printing");
  let scale = 1;
  for (; scale > 0.2; scale *= 0.95) {
    report.style.width = `${WIDTH / scale}px`;
    if (report.scrollWidth * scale <= WIDTH + 1 && report.offsetHeight * scale <= HEIGHT) break;
  }
  report.style.scale = String(scale);
});

addEventListener("afterprint", () => {
  report.classList.remove("printing");
  report.style.width = report.style.scale = "";
});
