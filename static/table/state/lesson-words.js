/** What the coach says. Each line has to fit three rows of a 320 px screen, in Italian too. */

import { gameOf, lettersOf } from "./games.js";

/** @import { View } from "./view.js" */

/**
 * @typedef {object} Story
 * @property {string} safe You have called first.
 * @property {string} lost Why the slowest is caught.
 * @property {string} watch Somebody else is about to call.
 * @property {string} now They have.
 */

/** @type {Record<View["game"], Story>} */
const STORIES = {
  sleep: {
    safe: gettext("You are safe. Now the others race to fall asleep too."),
    lost: gettext("The last one awake is caught."),
    watch: gettext("When somebody else calls, press Sleep at once, whatever you hold. Watch…"),
    now: gettext("Now! Press Sleep!"),
  },
  pig: {
    safe: gettext("Shh! You are safe. Watch the others notice, one by one."),
    lost: gettext("The last to notice is caught."),
    watch: gettext("Keep passing, but watch the faces. A finger on a nose? Press Nose too!"),
    now: gettext("Look at their noses! Press Nose!"),
  },
  spoons: {
    safe: gettext("Shh! You are safe. There is one spoon too few for the others."),
    lost: gettext("No spoon left!"),
    watch: gettext("Keep passing, but watch the spoons. If one goes missing, press Spoon!"),
    now: gettext("A spoon has gone! Press Spoon!"),
  },
  donkey: {
    safe: gettext("Hee-haw! You are safe. Now everybody has to slap the table."),
    lost: gettext("The last to slap is caught."),
    watch: gettext("Keep passing. When somebody else slaps, press Slap, whatever you hold."),
    now: gettext("Now! Press Slap!"),
  },
};

/** @type {Record<View["passing"], {aim: string, then: string}>} */
const PASSING = {
  turns: {
    aim: gettext("The aim is four of a kind. You have three kings, and a card is on its way."),
    then: gettext("Cards go round to the left. The dealer, last in line, discards one."),
  },
  together: {
    aim: gettext("The aim is four of a kind. Keep your three kings, and tap the jack to pass it."),
    then: gettext("Everybody chooses at once, and all cards move together. Keep passing!"),
  },
  flow: {
    aim: gettext(
      "The aim is four of a kind. Keep your three kings, and tap another card to pass it.",
    ),
    then: gettext("No turns! New cards come from your pile. Keep tapping until a king comes."),
  },
};

/** @param {View} view */
export function wordsFor(view) {
  const naming = (/** @type {string} */ words) =>
    interpolate(words, { call: gameOf(view).call }, true);
  return {
    ...STORIES[view.game],
    ...PASSING[view.passing],
    four: naming(gettext("Four kings! Do not pass yet: press %(call)s.")),
    callFirst: naming(gettext("Press %(call)s first.")),
    bluff: naming(gettext("Never press %(call)s without a reason. See what happens to Koala…")),
    bluffed: gettext("Too soon! Pressing first without four of a kind gets you caught."),
    penalty: penalty(view),
  };
}

/**
 * What a catch costs, where the ending makes more of it than a count.
 * @param {View} view
 */
function penalty(view) {
  if (lettersOf(view)) return gettext("That earns a letter.");
  return view.limit === 1 ? gettext("One catch, and you are out.") : "";
}

/**
 * How the pupil did in the last race, and how a match is won.
 * @param {View} view
 */
export function lastWords(view) {
  const caught = view.result?.caught === view.you;
  return `${caught ? gettext("Caught, this time!") : gettext("Safe again!")} ${howToWin(view)}`;
}

/** @param {View} view */
function howToWin(view) {
  const word = lettersOf(view)?.join("");
  const { limit } = view;
  if (view.ending !== "knockout") {
    const words = word
      ? gettext("When somebody spells %(word)s, the fewest letters win.")
      : gettext("When somebody is caught %(limit)s times, the least caught win.");
    return interpolate(words, { word, limit }, true);
  }
  if (limit === 1) {
    return gettext("The last one left wins. Careful: pressing too soon puts you out.");
  }
  const words = word
    ? gettext("Spell %(word)s and you are out. The last one left wins.")
    : gettext("Get caught %(limit)s times and you are out. The last one left wins.");
  return interpolate(words, { word, limit }, true);
}
