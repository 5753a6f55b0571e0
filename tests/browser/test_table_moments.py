"""Each game's call, catch and win has a sound and a movement of its own."""

from games.definitions.games import DEFINITIONS
from tests.browser.scripted_table import ScriptedTable, make_view, race, result

LISTEN = """
window.pitches = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
  pitches.push(this.frequency.value);
  start.call(this, when);
};
window.AudioContext = class extends AudioContext {
  constructor() { super(); window.audio = this; }
};
"""
# Read in the frame that draws the view, before any animation can end.
SHOW = """async (view) => {
  pitches.length = 0;
  await deliver(view);
  await new Promise(requestAnimationFrame);
  const moves = document.getAnimations().filter((each) => each.animationName);
  return {
    tune: pitches.join(),
    moves: moves.map((each) => each.animationName),
    animated: moves.flatMap(({ effect }) => effect.getKeyframes().flatMap(Object.keys)),
    endless: moves.some(({ effect }) => effect.getComputedTiming().endTime === Infinity),
  };
}"""
KEYFRAME_FIELDS = {"offset", "computedOffset", "easing", "composite"}
NEEDS_NO_PAINT = {"transform", "translate", "rotate", "scale", "opacity", "pointerEvents"}
PLACES = {seat: {"place": seat + 1} for seat in range(4)}
MOMENTS = {
    "alarm": race(),
    "catch": result(),
    "win": result(phase="over", winners=[0], seat_changes=PLACES),
}


def moments(page, site):
    """What the table did at each moment of each game, and what the game's definition calls it."""
    page.add_init_script(LISTEN)
    table = ScriptedTable(page, site)
    table.show()
    page.locator(".round").click()
    page.wait_for_function("() => audio.state === 'running'")
    for game in DEFINITIONS:
        for moment, view in MOMENTS.items():
            table.show(game=game.key)
            yield getattr(game.art, moment), page.evaluate(SHOW, make_view(**view, game=game.key))


def test_every_moment_has_its_own_tune_and_a_cheap_movement_that_ends(site, new_page):
    seen = dict(moments(new_page(), site))
    assert len({each["tune"] for each in seen.values()}) == len(DEFINITIONS) * len(MOMENTS)
    for name, each in seen.items():
        assert each["tune"], name
        assert name in each["moves"]
        assert set(each["animated"]) - KEYFRAME_FIELDS <= NEEDS_NO_PAINT, name
        assert not each["endless"], name


def test_with_reduced_motion_they_are_only_heard(site, new_page):
    for name, each in moments(new_page(reduced_motion="reduce"), site):
        assert each["tune"], name
        assert set(each["animated"]) - KEYFRAME_FIELDS <= {"pointerEvents"}, name
