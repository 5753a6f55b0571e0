/** The page of the guided round: the real stage, fed by a lesson. */

import { find, write } from "./draw/dom.js";
import { Lesson } from "./state/lesson.js";
import { Player } from "./state/player.js";
import { Stage } from "./draw/stage.js";

const root = find(document, ".stage");
const player = new Player((message) => lesson.send(message));
const stage = new Stage(root, player);
const lesson = new Lesson({
  view: (view) => stage.receive(view),
  refused: (refusal) => player.refuse(refusal),
  coach: (words) => write(find(root, ".coach"), words),
});

lesson.run().then(() => {
  root.classList.add("lesson-over");
  find(root, ".lesson-end").hidden = false;
});
