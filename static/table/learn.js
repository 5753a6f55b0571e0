/** The page of a guided round: the real stage, with the words of a coach. */

import { find, mark, write } from "./draw/dom.js";
import { Player } from "./state/player.js";
import { Connection } from "./state/socket.js";
import { Stage } from "./draw/stage.js";
import { fourOfAKind } from "./state/view.js";

const root = find(document, ".stage");
const [coach, end] = [find(root, ".coach"), find(root, ".lesson-end")];
const player = new Player((message) => connection.send(message));
const stage = new Stage(root, player);
const connection = new Connection(root.dataset.socket ?? "", {
  // A new socket starts the round again, which would take its end off the screen.
  view: (view) => end.hidden && stage.receive(view),
  refused: (refusal) => player.refuse(refusal),
  state: (state, reason) => {
    if (state === "connected" || !end.hidden) return;
    player.disconnect();
    write(coach, reason || gettext("Reconnecting…"));
  },
});

stage.onDraw = (_, { lesson, result, you }) => {
  if (!lesson || !player.online) return;
  write(coach, lesson.advice);
  end.hidden = !lesson.over;
  mark(root, {
    "coach-points": lesson.pointing,
    "lesson-over": lesson.over,
    "pupil-has-four": fourOfAKind(player.hand) !== null,
    "pupil-caught": result?.caught === you,
  });
};
