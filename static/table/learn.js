/** The page of a guided round: the real stage, fed by a lesson. */

import { find, mark, write } from "./draw/dom.js";
import { Lesson } from "./state/lesson.js";
import { Player } from "./state/player.js";
import { Stage } from "./draw/stage.js";
import { fourOfAKind } from "./state/view.js";

const root = find(document, ".stage");
const rules = JSON.parse(find(document, "#lesson-rules").textContent ?? "");
const player = new Player((message) => lesson.send(message));
const stage = new Stage(root, player);
const lesson = new Lesson(
  {
    view: (view) => stage.receive(view),
    refused: (refusal) => player.refuse(refusal),
    coach: (words, pointing = false) => {
      write(find(root, ".coach"), words);
      mark(root, { "coach-points": pointing });
    },
  },
  rules,
);

stage.onDraw = (_, view) =>
  mark(root, {
    "pupil-has-four": fourOfAKind(player.hand) !== null,
    "pupil-caught": view.result?.caught === view.you,
  });

lesson.run().then(() => {
  root.classList.add("lesson-over");
  find(root, ".lesson-end").hidden = false;
});
