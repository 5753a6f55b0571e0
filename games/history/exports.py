"""A player's matches as files: the spreadsheet, and their part of the account's download."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import F, QuerySet
from django.utils.translation import gettext

from accounts.models import Player
from accounts.streaming import Download, in_batches
from games import spreadsheets
from games.history import own_matches
from games.models import Game, Rating, Reaction, Seat
from games.rules.setup import MAX_SEATS
from games.rules.table import label_for

MATCH_COLUMNS = {
    "code": "game__code",
    "started": "game__started_at",
    "result": "outcome",
    "seats": "game__size",
    "limit": "game__limit",
    "caught": "caught",
    "rated": "game__rated",
    "rating": "rating_change__points",
    "rating_change": "rating_change__gain",
}
OPPONENT_COLUMNS = ["name", "bot", "caught"]

# Spreadsheets go by position, so whatever came after version 1.0.0 stands after its last column.
LATER_MATCH_COLUMNS = {
    "game": "game__preset",
    "passing": "game__passing",
    "signal": "game__signal",
    "false_call": "game__false_call",
    "ending": "game__ending",
    "place": "place",
    "points": "points",
    "fours": "fours",
    "head_start_ms": "head_start_ms",
}
LAST_COLUMNS = {
    "stage": "game__stage",
    "deck": "game__deck_code",
    "deck_version": "game__deck_version",
}
COLUMNS = MATCH_COLUMNS | LATER_MATCH_COLUMNS | LAST_COLUMNS
HEADINGS = [
    *MATCH_COLUMNS,
    *(f"opponent_{n}_{column}" for n in range(1, MAX_SEATS) for column in OPPONENT_COLUMNS),
    *LATER_MATCH_COLUMNS,
    *(f"opponent_{n}_place" for n in range(1, MAX_SEATS)),
    *LAST_COLUMNS,
]


def spreadsheet(seats: QuerySet[Seat], file_format: spreadsheets.Format) -> Download:
    """One row a match. Headings are the same in any language."""
    return spreadsheets.download("sleep-history", file_format, HEADINGS, _rows(seats))


def _rows(seats: QuerySet[Seat]) -> Iterator[dict[str, Any]]:
    for keys in own_matches.keys_in_batches(seats):
        for _, match in _matches(keys):
            for number, opponent in enumerate(match["opponents"], start=1):
                match |= {f"opponent_{number}_{column}": cell for column, cell in opponent.items()}
            yield match


def matches_and_rating(player: Player, **kwargs: Any) -> dict[str, Any]:
    presented = Game.objects.filter(presenter=player.pk).only("code")
    rating = Rating.objects.filter(player=player).values("points", "mu", "sigma", "matches", "wins")
    return {
        "matches": _matches_with_rounds(player),
        "rating": rating.first(),
        "hosted_without_a_seat": (game.code for game in in_batches(presented)),
    }


def _matches_with_rounds(player: Player) -> Iterator[dict[str, Any]]:
    for keys in own_matches.keys_in_batches(own_matches.seats_of(player)):
        rounds = defaultdict(list)
        reactions = Reaction.objects.filter(seat__in=keys).order_by("round__number")
        for row in reactions.values(
            "seat",
            "milliseconds",
            "late_ms",
            "false_calls",
            "stood_in",
            "penalised",
            number=F("round__number"),
        ):
            rounds[row["seat"]].append({key: value for key, value in row.items() if key != "seat"})
        for seat, match in _matches(keys):
            started = spreadsheets.time_as_text(match["started"])
            yield match | {"started": started, "rounds": rounds[seat]}


def _matches(keys: list[int]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each of these seats' keys, with its match."""
    seats = Seat.objects.filter(pk__in=keys).order_by(*own_matches.NEWEST_FIRST)
    tables = defaultdict(list)
    everyone = Seat.objects.filter(game__in=seats.values("game"))
    rows = everyone.values_list("game", "pk", "name", "twin", "bot", "caught", "place")
    former_player = gettext("Former player")
    for game, key, name, twin, bot, caught, place in rows:
        label = label_for(name, twin) or former_player
        opponent = {"name": label, "bot": bot or None, "caught": caught, "place": place}
        tables[game].append((key, opponent))
    for own, game, *values in seats.values_list("pk", "game", *COLUMNS.values()):
        match = dict(zip(COLUMNS, values, strict=True))
        match["result"] = match["result"] or Game.Status.PLAYING.value
        match["limit"] = match["limit"] or None
        match["deck"] = match["deck"] or None
        match["opponents"] = [opponent for key, opponent in tables[game] if key != own]
        yield own, match
