"""A site's contents as JSON, for comparing. Run as `python -m tests.config.snapshot KIND`."""

import hashlib
import json
import os
import sys

import django
from django.apps import apps

from harness.server import manage


def take(kind, **settings):
    """`rows`, `matches` or `contents` of the site that these settings name."""
    return json.loads(manage(kind, program=[sys.executable, "-m", __name__], **settings))


def rows():
    return {
        model._meta.db_table: sorted(map(repr, model._base_manager.values_list()))
        for model in apps.get_models(include_auto_created=True)
    }


def matches():
    """What every later release must still make of the rows: above all, each round's replay."""
    from games.history.replays import frames_of
    from games.models import Game

    def replay(stored, seats):
        frames = frames_of(stored, seats, None)
        dealt, last = (" | ".join(map(" ".join, frames[at].hands)) for at in (0, -1))
        return {"passes": stored.passes, "caught": stored.caught, "dealt": dealt, "last": last}

    return {
        game.code: {
            "status": game.status,
            "seats": [[seat.label, seat.caught, seat.won] for seat in game.seats.all()],
            "rounds": [replay(stored, list(game.seats.all())) for stored in game.rounds.all()],
        }
        for game in Game.objects.order_by("code")
    }


def details():
    """Of each match, what the first release did not have."""
    from games.history.replays import frames_of
    from games.models import Game

    def course(stored, seats):
        """Every hand at every moment of the replay, as a digest, since that is long."""
        hands = [frame.hands for frame in frames_of(stored, seats, None)]
        return hashlib.sha256(json.dumps(hands).encode()).hexdigest()[:12]

    def round_of(stored, seats):
        reactions = stored.reactions.order_by("seat__number")
        times = _lines(reactions, "milliseconds")
        return f"{stored.reason}, after {' '.join(times)}: {course(stored, seats)}"

    setup = ("game", "passing", "signal", "false_call", "ending", "limit", "rated")
    return {
        game.code: {
            "setup": " ".join(str(getattr(game.setup, name)) for name in setup),
            "stage": game.stage,
            "voided": game.voided,
            "seats": _lines(game.seats, "bot", "place", "points", "fours", "face", "head_start_ms"),
            "rounds": [round_of(stored, list(game.seats.all())) for stored in game.rounds.all()],
        }
        for game in Game.objects.order_by("code")
    }


def players():
    from accounts.models import Player
    from games.ladder.progress import progress_of

    found = Player.objects.order_by("pk")
    own = ("name", "is_guest", "face", "is_active", "name_locked", "former_username")
    lines = _lines(found, *own, "rating__points", "rating__matches")
    stars = (progress_of(player.pk).stars for player in found)
    return [f"{line} stars={count}" for line, count in zip(lines, stars, strict=True)]


def tournaments():
    from gatherings.models import Tournament
    from gatherings.tournaments import scoreboard

    def line_of(line):
        tables = " ".join(played.code for _, played in sorted(line.played.items()))
        return f"{line.place}. {line.entrant.label}: {line.score:.4f}, {line.points} at {tables}"

    return {
        each.code: {
            "status": each.status,
            "heat": each.heat,
            "choices": f"{each.game}, {each.heats} heats of {each.rounds}",
            "group": each.group and each.group.code,
            "standings": [line_of(line) for line in scoreboard.of(each).lines],
        }
        for each in Tournament.objects.order_by("code")
    }


def groups():
    from gatherings.groups.standings import standings
    from gatherings.models import Group

    return {
        group.code: {
            "name": group.name,
            "owner": group.owner.name,
            "members": [[e.player.name, e.matches, e.wins] for e in standings(group)],
        }
        for group in Group.objects.order_by("code")
    }


def reports():
    from accounts.models import NameReport

    found = NameReport.objects.order_by("pk")
    return _lines(found, "player__name", "name", "table", "reporter", "closed_at")


def decks():
    """Every version of players' own, and what each round with any deck showed on its cards."""
    from games.decks.models import Version
    from games.models import Round
    from games.rules.decks import deal_fronts

    def fronts(played):
        dealt = sorted(deal_fronts(played.game.deck, played.seed).items())
        digest = hashlib.sha256(json.dumps(dealt).encode()).hexdigest()[:12]
        return f"{played.game.code} {played.game.deck_code} {played.game.deck_version} {digest}"

    return {
        "versions": _lines(Version.objects.order_by("pk"), "deck__code", "number", "name", "sets"),
        "rounds": list(map(fronts, Round.objects.exclude(game__deck_code="").order_by("pk"))),
    }


def classes():
    from gatherings.classes import report
    from gatherings.classes.models import SchoolClass

    def figures(line):
        sets = (f"{name.label}={n.kept}/{n.chances}" for name, n in sorted(line.sets.items()))
        return " ".join([line.pupil.name, *sets])

    found = SchoolClass.objects.order_by("pk")
    return {each.code: list(map(figures, report.of_class(each).lines)) for each in found}


def companions():
    from games.models import Seat

    seats = Seat.objects.exclude(screen=None).order_by("pk")
    return _lines(seats, "game__code", "player__name", "player__owner__name", "screen")


def days():
    from games.models import Seat

    seats = Seat.objects.filter(game__day__isnull=False, bot="").order_by("pk")
    return _lines(seats, "game__day", "game__practice", "player__name", "points")


def _lines(found, *columns):
    return [" ".join(map(str, row)) for row in found.values_list(*columns)]


def contents():
    """Releases keep these, so a part's form never changes. Add a part for whatever is new."""
    parts = (matches, details, players, tournaments, groups, reports)
    parts += (decks, classes, companions, days)
    return {part.__name__: part() for part in parts}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    print(json.dumps({"rows": rows, "matches": matches, "contents": contents}[sys.argv[1]]()))
