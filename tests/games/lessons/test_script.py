"""The guided round, played on a fake clock by pupils who are quick, slow and wild."""

import random

import pytest

from games.lessons import coach, script
from games.lessons.script import KOALA, PUPIL, SLOTH, YOU
from games.rules.actions import Call, Pass, Ready, Tick
from games.rules.cards import has_four_of_a_kind
from games.rules.setup import PRESETS
from games.rules.table import Timing

every_game = pytest.mark.parametrize("game", PRESETS)


class Lesson:
    def __init__(self, game):
        self.now = 1_000_000
        self.table = script.begin(PRESETS[game], "Sleepyhead", Timing(), self.now)
        self.pack = self.cards()
        self.results = {}

    @property
    def hand(self):
        return self.table.cards.hands[YOU]

    @property
    def advice(self):
        return coach.advice(self.table, self.now)

    def cards(self):
        dealt = self.table.cards
        return sorted(sum((*dealt.hands, *dealt.piles), dealt.stock + dealt.discards))

    def do(self, action):
        if objection := coach.objection(self.table, action):
            return objection
        self.table, refusal = script.apply(self.table, action, self.now)
        assert self.cards() == self.pack
        if self.table.result:
            self.results[script.part_of(self.table)] = self.table
        return refusal

    def wait(self, milliseconds):
        end = self.now + milliseconds
        while (due := script.next_due(self.table)) is not None and due <= end:
            self.now = max(self.now, due)
            self.do(Tick())
        self.now = end

    def give(self, card):
        count = self.table.passing.count_named_by(self.table.cards, YOU)
        return self.do(Pass(PUPIL, self.table.cards.number, count, card))

    def call(self):
        return self.do(Call(PUPIL, self.table.cards.number))

    def obey(self, follows=True):
        if self.table.result:
            self.do(Ready(PUPIL, self.table.cards.number))
        elif has_four_of_a_kind(self.hand) or (self.table.race and follows):
            self.call()
        elif YOU in self.table.owing:
            self.give(next(card for card in self.hand if card[0] != "K"))

    def play(self, pause=500, until=script.is_over, **manner):
        began = self.now
        while not until(self.table):
            self.obey(**manner)
            self.wait(pause)
            assert self.now - began < 60_000, self.advice
        return self


@every_game
def test_it_takes_under_a_minute_at_two_seconds_a_move(game):
    results = Lesson(game).play(pause=2000).results
    first, last = results["collect"], results["follow"]
    assert (first.race.opener, first.result.caught) == (YOU, KOALA)
    assert (last.race.opener, last.race.holders) == (SLOTH, (SLOTH,))


@every_game
def test_a_quick_pupil_is_safe_and_one_who_never_follows_is_caught(game):
    assert Lesson(game).play().advice.startswith("Safe again!")
    slow = Lesson(game).play(follows=False)
    assert slow.advice.startswith("Caught, this time!")
    assert slow.table.phase == "result"


@every_game
def test_it_waits_for_a_pupil_who_reads(game):
    lesson = Lesson(game)
    hand = lesson.hand
    lesson.wait(600_000)
    assert (lesson.hand, hand[:3]) == (hand, ("KS", "KH", "KD"))
    assert lesson.advice.startswith("The aim is four of a kind")


@every_game
@pytest.mark.parametrize("seed", range(5))
def test_it_can_be_finished_after_any_presses(game, seed):
    lesson, luck = Lesson(game), random.Random(seed)
    for _ in range(40):
        luck.choice([lesson.call, lesson.obey, lambda: lesson.give(luck.choice(lesson.hand))])()
        lesson.wait(luck.randrange(900))
    assert lesson.play().results["collect"].race.opener == YOU


def test_the_coach_stops_what_would_spoil_the_round():
    lesson = Lesson("pig")
    before = lesson.table
    assert lesson.call() == "Too soon! In a match you would be caught."
    assert lesson.give("KS") == "Keep your kings!"
    assert lesson.table == before
    lesson.play(until=lambda table: has_four_of_a_kind(table.cards.hands[YOU]))
    assert lesson.give("KS") == "Press Nose first."


def test_a_quiet_sign_is_left_for_the_pupil_to_notice_before_the_coach_points():
    lesson = Lesson("pig").play(100, until=lambda table: table.race and table.race.opener == SLOTH)
    assert lesson.advice.startswith("Keep passing, but watch")
    assert not coach.points_at_the_sign(lesson.table, lesson.now)
    lesson.wait(coach.NOTICING_MS)
    assert lesson.advice == "Look at their noses! Press Nose!"
    assert coach.points_at_the_sign(lesson.table, lesson.now)


def test_in_pig_koala_earns_a_letter_by_a_false_call():
    bluffed = Lesson("pig").play().results["bluff"]
    assert (bluffed.result.reason, bluffed.seat(KOALA).caught) == ("false_call", 2)


def test_in_spoons_one_catch_is_the_end_so_nobody_bluffs():
    results = Lesson("spoons").play().results
    assert list(results) == ["collect", "follow"]
    assert KOALA not in results["follow"].cards.ring


def test_after_the_last_round_nothing_is_dealt():
    lesson = Lesson("sleep").play()
    assert lesson.do(Ready(PUPIL, 2)) == "wrong_phase"
    assert script.next_due(lesson.table) is None
