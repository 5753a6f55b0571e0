/** Shows the wall's buttons for a few seconds after the teacher has pointed at it or touched it. */

const SHOWN_MS = 4000;
let timer = 0;

for (const kind of ["mousemove", "click", "keyup"]) {
  addEventListener(kind, () => {
    document.body.classList.add("pointed-at");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.remove("pointed-at"), SHOWN_MS);
  });
}
