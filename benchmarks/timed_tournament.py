"""One timed tournament of assumed players, through the real scheduler, rules and database.

The clock is simulated. Each table is played to its end outside the store, and then recorded at the
moment at which it ended, so that an hour of play takes seconds.
"""

from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch

from accounts.models import Player
from benchmarks import assumed_players
from benchmarks.assumed_players import Traits
from games import codes, rules, tables
from games.records import writing
from games.records.timestamps import as_milliseconds
from games.rules.actions import Attend
from games.rules.table import Attendance, Table
from gatherings.models.tournaments import Tournament
from gatherings.tournaments import entering, organising, progression
from gatherings.tournaments.scheduler import Scheduler
from harness.manual_runtime import ManualRuntime

ARRIVAL_MS = (1000, 9000)
"""For a device to open its table."""
REFLEX_MS = (300, 700)
CARD_MS, LEARNING_CARD_MS = (800, 2500), (2000, 6000)
GUESSERS = 0.2
"""With a learning deck, the share of pupils who pass any card."""


class Outcome(NamedTuple):
    late_seconds: float
    """Below 0 if it ended early."""
    mean_in_play: float
    least_in_play: float
    """The share of the whole time that an entrant spent at a table in play."""


def simulate(live: ManualRuntime, entrants: int, seed: int, **choices: Any) -> Outcome:
    rng = Random(seed)
    organiser = Player.objects.create(name="Teacher", is_guest=True)
    tournament = organising.create(organiser, **choices)
    people = {}
    with patch("secrets.randbelow", rng.randrange):
        for number in range(entrants):
            player = Player.objects.create(name=f"Pupil {number}", is_guest=True)
            entering.join(tournament.pk, player, f"school {seed}")
            people[player.pk] = traits_of(rng, tournament.setup.learning)
    began = live.clock.time
    with patch.object(codes, "new_secret", lambda: rng.randbytes(32).hex()):
        organising.start(tournament.pk, organiser.pk)
        played = play_out(live, tournament, people, rng)
    assert tournament.status == Tournament.Status.FINISHED
    assert tournament.heats == tournament.heat - tournament.has_final
    took = live.clock.time - began
    late = took / 1000 - choices["minutes"] * 60
    return Outcome(late, sum(played) / entrants / took, min(played) / took)


def traits_of(rng: Random, is_learning: bool) -> Traits:
    return Traits(
        reflex_ms=rng.randint(*REFLEX_MS),
        card_ms=rng.randint(*(LEARNING_CARD_MS if is_learning else CARD_MS)),
        round_trip_ms=100,
        looks_at_cards=not (is_learning and rng.random() < GUESSERS),
    )


def play_out(
    live: ManualRuntime, tournament: Tournament, people: dict[int, Traits], rng: Random
) -> list[int]:
    """To its end. Returns each entrant's time at tables in play."""
    played = dict.fromkeys(people, 0)
    while not tournament.is_over:
        seated = progression.in_play(tournament).order_by("game")
        ends = []
        for code in dict.fromkeys(seated.values_list("game__code", flat=True)):
            table = tables.look(code)
            players = [seat.player or 0 for seat in table.taken]
            started_at, states = _play_table(table, [people[each] for each in players], rng)
            for player in players:
                played[player] += states[-1].waiting_since - started_at
            ends.append(states)
        for states in sorted(ends, key=lambda states: states[-1].waiting_since):
            live.clock.time = states[-1].waiting_since
            for version, state in enumerate(states, start=1):
                writing.record(state, version)
        if not ends and tournament.next_at:
            live.clock.time = as_milliseconds(tournament.next_at)
        live.call(Scheduler(live).run())
        tournament.refresh_from_db()
    return list(played.values())


def _play_table(table: Table, people: list[Traits], rng: Random) -> tuple[int, list[Table]]:
    """When it started, and the states to record: its last round, if it has one, and its end."""
    players, numbered = [seat.player for seat in table.taken], range(1, len(people) + 1)
    started_at = table.acted_at + max(rng.randint(*ARRIVAL_MS) for _ in people)
    everybody = Attend(Attendance("here", tuple(numbered)))
    started = rules.apply(_with_players(table, list(numbered)), everybody, started_at).table
    report = assumed_players.play(started, people, rng)
    states = [*report.rounds[-1:], report.table]
    return started_at, [_with_players(state, players) for state in states]


def _with_players(table: Table, players: list[int | None]) -> Table:
    """Assumed players go by their seats' numbers, and the record by real ids."""
    seats = zip(table.taken, players, strict=True)
    return table._replace(seats=tuple(seat._replace(player=player) for seat, player in seats))
