/** Bots' names in the reader's language, by the English one that a view gives. games/bot_names.py has the same. */

export const BOT_NAMES = new Map([
  ["Dormouse", gettext("Dormouse")],
  ["Sloth", gettext("Sloth")],
  ["Koala", gettext("Koala")],
  ["Hedgehog", gettext("Hedgehog")],
  ["Badger", gettext("Badger")],
  ["Marmot", gettext("Marmot")],
  ["Panda", gettext("Panda")],
  ["Tortoise", gettext("Tortoise")],
  ["Fox", gettext("Fox")],
  ["Hare", gettext("Hare")],
  ["Otter", gettext("Otter")],
  ["Squirrel", gettext("Squirrel")],
  ["Meerkat", gettext("Meerkat")],
  ["Frog", gettext("Frog")],
  ["Raccoon", gettext("Raccoon")],
  ["Gecko", gettext("Gecko")],
  ["Cheetah", gettext("Cheetah")],
  ["Falcon", gettext("Falcon")],
  ["Tiger", gettext("Tiger")],
  ["Wolf", gettext("Wolf")],
  ["Cobra", gettext("Cobra")],
  ["Shark", gettext("Shark")],
  ["Lion", gettext("Lion")],
  ["Owl", gettext("Owl")],
]);

/**
 * What a seat is called on the page. A person's name stays as they typed it.
 * @param {{name: string, label: string, bot: string | null}} seat
 */
export function labelOf({ name, label, bot }) {
  return bot ? label.replace(name, BOT_NAMES.get(name) ?? name) : label;
}
