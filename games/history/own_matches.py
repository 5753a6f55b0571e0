"""A player's own matches: which there are, and how to narrow them down."""

from collections import defaultdict
from collections.abc import Iterator

from django import forms
from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.likeness import search_key
from accounts.models import Player
from accounts.streaming import BATCH
from games import bot_names
from games.catalogue import GAME_NAMES
from games.models import Game, Seat
from games.rules.table import label_for

OUTCOMES = {
    "won": [Seat.Outcome.WON, Seat.Outcome.SHARED],
    "lost": [Seat.Outcome.LOST],
    "unfinished": [Seat.Outcome.ABANDONED, ""],
}
NEWEST_FIRST = (F("played_at").desc(nulls_first=True), "-game_id")


def seats_of(player: Player) -> QuerySet[Seat]:
    """A seat for each match, those in play first and then the newest. A lobby is no match."""
    playing = Game.objects.filter(status=Game.Status.PLAYING, members_only=False)
    in_play = Exists(playing.filter(pk=OuterRef("game")))
    seats = player.seats.filter(Q(played_at__isnull=False) | in_play)
    return seats.order_by(*NEWEST_FIRST)


def keys_in_batches(seats: QuerySet[Seat]) -> Iterator[list[int]]:
    """The keys of some of `seats_of` a player, in that order, a few at a time.

    Each query starts where the last one ended, so no cursor stays open in between.
    """
    in_play = list(seats.filter(played_at=None).values_list("pk", flat=True))
    yield in_play
    # One of those may end meanwhile, and must not come twice.
    ended = seats.filter(played_at__isnull=False).exclude(pk__in=in_play)
    rest = ended
    while batch := list(rest.values_list("pk", "played_at", "game_id")[:BATCH]):
        yield [key for key, _time, _game in batch]
        _key, time, game = batch[-1]
        rest = ended.filter(played_at__lte=time).exclude(played_at=time, game_id__gte=game)


class GameFilter(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"), required=False, choices=[("", _("All games")), *GAME_NAMES.items()]
    )


class HistoryFilter(GameFilter):
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[
            ("", _("Any result")),
            ("won", _("Won")),
            ("lost", _("Lost")),
            ("unfinished", _("Unfinished")),
        ],
    )
    against = forms.ChoiceField(
        label=_("Against"),
        required=False,
        choices=[("", _("Anyone")), ("people", _("People")), ("bots", _("Bots"))],
    )
    opponent = forms.CharField(
        label=_("Opponent’s name"),
        required=False,
        max_length=48,
        widget=forms.SearchInput({"autocomplete": "off", "dir": "auto"}),
    )
    player = forms.IntegerField(
        required=False, min_value=1, max_value=BigIntegerField.MAX_BIGINT, widget=forms.HiddenInput
    )

    def rival_of(self, player: Player) -> Seat | None:
        """A seat of the person asked for. Only somebody whom the player has met is named."""
        if not (self.is_valid() and self.cleaned_data["player"]):
            return None
        seats = Seat.objects.filter(player=self.cleaned_data["player"], game__seats__player=player)
        return seats.filter(alias=False).order_by("-played_at").first()

    def seats_of(self, player: Player) -> QuerySet[Seat]:
        """Those of the player's seats that pass the filter, or none if it is not valid."""
        seats = seats_of(player)
        if not self.is_valid():
            return seats.none()
        others = Seat.objects.filter(game=OuterRef("game")).exclude(pk=OuterRef("pk"))
        if game := self.cleaned_data["game"]:
            # A seat learns its game when the match is settled.
            at_table = Exists(Game.objects.filter(pk=OuterRef("game"), preset=game))
            settled = Q(played_at__isnull=False)
            seats = seats.filter((settled & Q(preset=game)) | (~settled & at_table))
        if rival := self.cleaned_data["player"]:
            # As in head to head. An alias would tell who was behind a made-up name.
            seats = seats.filter(Exists(others.filter(player=rival, alias=False, awaited=False)))
        if result := self.cleaned_data["result"]:
            seats = seats.filter(outcome__in=OUTCOMES[result])
        if self.cleaned_data["against"] == "people":
            seats = seats.filter(Exists(others.filter(bot="")))
        if self.cleaned_data["against"] == "bots":
            seats = seats.filter(Exists(others.exclude(bot="")))
        if typed := self.cleaned_data["opponent"]:
            seats = seats.filter(Exists(others.filter(_named_like(typed, player))))
        return seats


def _named_like(typed: str, player: Player) -> Q:
    """The seats at the player's tables whose label, such as "Anna (2)", contains `typed`.

    They are compared here because SQLite knows the letter case of ASCII only, and no accents.
    """
    wanted = search_key(typed)
    if not wanted:
        return Q(name__icontains=typed)
    everyone = Seat.objects.filter(game__in=player.seats.values("game")).order_by()
    # One letter can fit thousands of names, so list only those that the database would miss.
    missed: dict[int, list[str]] = defaultdict(list)
    for name, twin in everyone.values_list("name", "twin").distinct():
        is_plain = name.isascii() and wanted in name.lower()
        if not is_plain and wanted in search_key(label_for(name, twin)):
            missed[twin].append(name)
    bots = [name for name, shown in bot_names.NAMES.items() if wanted in search_key(str(shown))]
    found = Q(name__icontains=wanted) | (Q(name__in=bots) & ~Q(bot=""))
    for twin, names in missed.items():
        found |= Q(name__in=names, twin=twin)
    return found
