"""A player's matches as files: the spreadsheet, and their part of the account's download."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from games.models import Game, Rating, Reaction, Seat
from games.records import own_matches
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
HEADINGS = [
    *MATCH_COLUMNS,
    *(f"opponent_{n}_{column}" for n in range(1, MAX_SEATS) for column in OPPONENT_COLUMNS),
    *LATER_MATCH_COLUMNS,
    *(f"opponent_{n}_place" for n in range(1, MAX_SEATS)),
]

# Also after a separator: a spreadsheet set to another one would cut a name in two there.
FORMULA_START = re.compile(r"""(^|[,;\t])(?=[\s"]*[-=+@－＝＋＠])""")


def write_csv(seats: QuerySet[Seat], file: Any) -> None:
    """One line a match, with times in the viewer's zone. Headings are the same in any language."""
    file.write("\N{BYTE ORDER MARK}")  # Without it, Excel garbles names that are not ASCII.
    writer = csv.writer(file)
    writer.writerow(HEADINGS)
    for _, match in _matches(seats):
        for number, opponent in enumerate(match["opponents"], start=1):
            match |= {f"opponent_{number}_{column}": cell for column, cell in opponent.items()}
        writer.writerow(as_text(match.get(heading)) for heading in HEADINGS)


def matches_and_rating(player: Player, **kwargs: Any) -> dict[str, Any]:
    rounds = defaultdict(list)
    reactions = Reaction.objects.filter(seat__player=player).order_by("round__number")
    for row in reactions.values(
        "seat", "milliseconds", "late_ms", "false_calls", "stood_in", number=F("round__number")
    ):
        rounds[row["seat"]].append({key: value for key, value in row.items() if key != "seat"})
    matches = _matches(own_matches.seats_of(player))
    presented = Game.objects.filter(presenter=player.pk).order_by("pk")
    rating = Rating.objects.filter(player=player).values("points", "mu", "sigma", "matches", "wins")
    return {
        "matches": [match | {"rounds": rounds[seat]} for seat, match in matches],
        "rating": rating.first(),
        "hosted_without_a_seat": list(presented.values_list("code", flat=True)),
    }


def _matches(seats: QuerySet[Seat]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each seat's key, with its match."""
    tables = defaultdict(list)
    everyone = Seat.objects.filter(game__in=seats.values("game"))
    rows = everyone.values_list("game", "pk", "name", "twin", "bot", "caught", "place")
    former_player = gettext("Former player")
    for game, key, name, twin, bot, caught, place in rows:
        label = label_for(name, twin) or former_player
        opponent = {"name": label, "bot": bot or None, "caught": caught, "place": place}
        tables[game].append((key, opponent))
    columns = MATCH_COLUMNS | LATER_MATCH_COLUMNS
    for own, game, *values in seats.values_list("pk", "game", *columns.values()):
        match = dict(zip(columns, values, strict=True))
        match["started"] = timezone.localtime(match["started"]).isoformat(" ", "seconds")
        match["result"] = match["result"] or Game.Status.PLAYING.value
        match["opponents"] = [opponent for key, opponent in tables[game] if key != own]
        yield own, match


def as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    return FORMULA_START.sub(r"\1'", cell) if isinstance(cell, str) else cell
