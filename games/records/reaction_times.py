"""The reactions of a match, for evening up its rematch."""

from collections import defaultdict

from games.models import Game
from games.records.restoring import race_of
from games.rules.head_starts import times_in
from games.rules.round import ring_of


def times_of(game: Game) -> dict[int | str, list[int]]:
    """By a person's id, or a bot's name. What a stand-in did is left out."""
    who = {seat.number: seat.player_id or seat.name for seat in game.seats.all()}
    times = defaultdict(list)
    for stored in game.rounds.all():
        stood_in = stored.reactions.filter(stood_in=True).values_list("seat__number", flat=True)
        ring = ring_of(stored.dealer, game.size, stored.out)
        for seat, time in times_in(race_of(stored), ring).items():
            if seat not in stood_in:
                times[who[seat]].append(time)
    return times
