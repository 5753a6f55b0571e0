"""The same, for a class game: pupils tap their names, and the report must agree with the rounds."""

from collections import Counter

from games.decks import library
from games.models import Round
from gatherings.classes import class_games, devices, report, roster
from gatherings.models.tournaments import Seating

from .crowd import Crowd
from .referee import Referee

PUPILS = 40


class Pupils(Crowd):
    def _open(self, organiser, choices):
        self._server.tally["class game"] += 1
        organiser.is_guest = False
        organiser.save()
        self.school_class = roster.create(organiser, "4B", [f"Child {n}" for n in range(PUPILS)])
        self._ids = list(self.school_class.pupils.values_list("pk", flat=True))
        choices |= {"game": "pig", "deck": library.for_table("sums")}
        return class_games.open_game(self.school_class, **choices)

    def _enter(self, key, player, address):
        devices.pick(key, player, [self._ids[list(self.guests).index(player.pk) % PUPILS]], address)


class ReportReferee(Referee):
    def _check_standings(self, result):
        recorded = Counter()
        for played in Round.objects.exclude(chances=None):
            seatings = Seating.objects.filter(game=played.game_id)
            pupil_at = dict(seatings.values_list("number", "entrant__pupil_entries__pupil"))
            recorded.update(pupil_at[seat] for seat, _set, _kept in played.chances)
        self._tally["chance"] += recorded.total()
        lines = report.of_class(self._crowd.school_class).lines
        reported = Counter({line.pupil.pk: line.total.chances for line in lines})
        assert reported == recorded, "the report differs from the rounds"
