"""Whether a class's report slows down as its games add up: `python -m benchmarks.class_report`.

Two classes of assumed pupils play through the real scheduler, one once and one many times. Their
reports are then opened in turns.
"""

import argparse
import sys
import time
from random import Random
from statistics import median
from typing import TYPE_CHECKING

from benchmarks.simulate import use_throwaway_database

if TYPE_CHECKING:
    from gatherings.classes.models import SchoolClass
    from harness.manual_runtime import ManualRuntime

PUPILS, MINUTES, OPENINGS, MOST_TIMES_SLOWER = 30, 5, 40, 2


def class_that_played(live: "ManualRuntime", games: int) -> "SchoolClass":
    from accounts.models import Player
    from benchmarks.timed_tournament import play_out, traits_of
    from games.decks import library
    from gatherings.classes import class_games, devices, roster
    from gatherings.tournaments import organising

    rng = Random(games)
    teacher = Player.objects.create_user(f"Teacher {games}")
    school_class = roster.create(teacher, "4B", [f"Pupil {n}" for n in range(PUPILS)])
    times = library.for_table("times", public=False)
    for number in range(games):
        game = class_games.open_game(school_class, deck=times, minutes=MINUTES)
        people = {}
        for pupil in school_class.pupils.all():
            laptop = Player.objects.create(name="Laptop", is_guest=True)
            devices.pick(game.pk, laptop, [pupil.pk], f"school {number}")
            people[laptop.pk] = traits_of(rng, is_learning=True)
        organising.start(game.pk, teacher.pk)
        play_out(live, game, people, rng)
    return school_class


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100)
    options = parser.parse_args()
    use_throwaway_database()
    from django.test import Client, override_settings

    from gatherings.classes import report
    from harness.manual_runtime import manual_runtime

    # A term's games are played in minutes, which the limits would refuse.
    with manual_runtime() as live, override_settings(SLEEP_RATE_LIMITS=False):
        classes = {games: class_that_played(live, games) for games in (1, options.games)}
        took: dict[int, list[float]] = {games: [] for games in classes}
        browser = Client(headers={"host": "localhost"})
        for _ in range(OPENINGS):
            for games, school_class in classes.items():
                browser.force_login(school_class.teacher)
                began = time.perf_counter()
                page = browser.get(f"{school_class.get_absolute_url()}report/")
                took[games].append(1000 * (time.perf_counter() - began))
                assert page.status_code == 200
    for games, school_class in classes.items():
        chances = report.of_class(school_class).total.chances
        print(f"{games} games, {chances} chances: {median(took[games]):.1f} ms")
    ratio = median(took[options.games]) / median(took[1])
    print(f"Ratio: {ratio:.2f}")
    return int(ratio > MOST_TIMES_SLOWER)


if __name__ == "__main__":
    sys.exit(main())
