/**
 * What each game looks and sounds like: its art and its words. How it is played follows from a
 * view's `passing`, `signal`, `false_call` and `ending`, and never from anything here.
 */

/** @import { View } from "./view.js" */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} letters The word that catches spell, if any.
 * @property {string} emblem The symbol of board_art.html that is on the call button.
 * @property {string | null} sign The symbol at a seat that has called. Without one, it sleeps.
 * @property {string | null} costume The symbol on a face that is caught or out.
 * @property {string | null} token What lies in the middle, one too few, for each call to take.
 * @property {"chime" | "bray"} alarm The cue of draw/sound.js for a loud race.
 * @property {"hush" | "slap"} echo Its cue for each later call.
 * @property {string} call The call button's label.
 * @property {string} cry The headline of a loud race.
 * @property {string} hurry The prompt in a loud race.
 * @property {string} youCalled
 * @property {string} theyCalled With a %(name)s.
 * @property {string} called A seat that has called, in a list of facts.
 * @property {string} lookOut What a newcomer is told to do when the signal is quiet.
 */

/** @type {Record<View["game"], Game>} */
export const GAMES = {
  sleep: {
    name: "Sleep",
    letters: "",
    emblem: "crescent",
    sign: null,
    costume: null,
    token: null,
    alarm: "chime",
    echo: "hush",
    call: "Sleep",
    cry: gettext("Sleep!"),
    hurry: gettext("Press Sleep, now!"),
    youCalled: gettext("You are asleep."),
    theyCalled: gettext("%(name)s is asleep."),
    called: gettext("asleep"),
    lookOut: gettext("Four of a kind, or somebody asleep? Press Sleep!"),
  },
  pig: {
    name: gettext("Pig"),
    letters: pgettext("the word that catches spell", "PIG"),
    emblem: "snout",
    sign: "sign-finger",
    costume: "costume-pig",
    token: null,
    alarm: "chime",
    echo: "hush",
    call: pgettext("the call button", "Nose"),
    cry: gettext("Oink!"),
    hurry: gettext("Press Nose, now!"),
    youCalled: gettext("Your finger is on your nose. Shh!"),
    theyCalled: gettext("%(name)s has a finger on their nose."),
    called: gettext("finger on nose"),
    lookOut: gettext("Four of a kind, or a finger on a nose? Press Nose!"),
  },
  spoons: {
    name: gettext("Spoons"),
    letters: pgettext("the word that catches spell", "SPOONS"),
    emblem: "spoon",
    sign: "sign-spoon",
    costume: null,
    token: "spoon",
    alarm: "chime",
    echo: "hush",
    call: pgettext("the call button", "Spoon"),
    cry: gettext("Grab!"),
    hurry: gettext("Take a spoon, now!"),
    youCalled: gettext("You have a spoon. Shh!"),
    theyCalled: gettext("%(name)s has a spoon."),
    called: gettext("has a spoon"),
    lookOut: gettext("Four of a kind, or a spoon gone? Take a spoon!"),
  },
  donkey: {
    name: gettext("Donkey"),
    letters: pgettext("the word that catches spell", "DONKEY"),
    emblem: "palm",
    sign: "sign-slap",
    costume: "costume-donkey",
    token: null,
    alarm: "bray",
    echo: "slap",
    call: pgettext("the call button", "Slap"),
    cry: gettext("Hee-haw!"),
    hurry: gettext("Slap the table, now!"),
    youCalled: gettext("You have slapped the table."),
    theyCalled: gettext("%(name)s has slapped the table."),
    called: gettext("has slapped"),
    lookOut: gettext("Four of a kind, or a hand on the table? Slap!"),
  },
};

/**
 * A game that a newer server knows is drawn as Sleep.
 * @param {Pick<View, "game">} view
 */
export const gameOf = (view) => GAMES[view.game] ?? GAMES.sleep;

/**
 * One letter for each time that a seat may be caught, or null where catches are shown as marks.
 * @param {Pick<View, "game" | "limit" | "ending">} view
 */
export function lettersOf(view) {
  const letters = [...gameOf(view).letters];
  return view.ending !== "points" && letters.length === view.limit ? letters : null;
}
