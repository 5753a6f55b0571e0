/**
 * How each game tells of a catch: one sentence for each kind of reason in reasons.js.
 * %(name)s is the rival.
 */

/** @import { Reason } from "./reasons.js" */
/** @import { View } from "./view.js" */

const level = gettext("Level with %(name)s, whose call came first.");

/** @type {Record<View["game"], Record<Exclude<Reason["kind"], "mashed">, string>>} */
export const CATCHES = {
  sleep: {
    slowest: gettext("By %(gap)s, behind %(name)s."),
    level,
    noCall: gettext("Still awake when time ran out."),
    lot: gettext("Drawn by lot from those still awake."),
    falseCall: gettext("Fell asleep without four of a kind."),
    beaten: gettext("At two seats, the first call ends the round."),
  },
  pig: {
    slowest: gettext("The last finger on a nose, %(gap)s after %(name)s."),
    level,
    noCall: gettext("No finger on the nose in time."),
    lot: gettext("Drawn by lot from those with no finger on their nose."),
    falseCall: gettext("A finger on the nose too soon, without four of a kind."),
    beaten: gettext("With two playing, the first finger wins: %(name)s got there first."),
  },
  spoons: {
    slowest: gettext("%(name)s took the last spoon, %(gap)s sooner."),
    level,
    noCall: gettext("Left without a spoon."),
    lot: gettext("Drawn by lot from those without a spoon."),
    falseCall: gettext("Took a spoon too soon, without four of a kind."),
    beaten: gettext("There was only one spoon, and %(name)s took it."),
  },
  donkey: {
    slowest: gettext("The last slap, %(gap)s after %(name)s. Hee-haw!"),
    level,
    noCall: gettext("No slap in time. Hee-haw!"),
    lot: gettext("Drawn by lot from those who did not slap."),
    falseCall: gettext("Slapped too soon, without four of a kind. Hee-haw!"),
    beaten: gettext("With two playing, the first slap wins: %(name)s got there first."),
  },
};
