"""What must hold of a tournament after each step, and at its end."""

from games import tables
from games.models import Game, Round, Seat
from gatherings import clock
from gatherings.models.tournaments import Entrant, Seating
from gatherings.tournaments import scoreboard
from harness.tournament_audit import FINALISTS, faults_in


class Referee:
    def __init__(self, crowd, tally):
        self._crowd, self._tally = crowd, tally
        self._heats, self._scored, self._latecomers = {}, {}, set()
        self._points = {}
        """Of each table, as its record stood when it was scored."""
        self.read = scoreboard.read(crowd.key)

    def look(self):
        before, self.read = self.read, scoreboard.read(self._crowd.key)
        was, now = before.tournament, self.read.tournament
        shared = self.read.shared(clock.now())
        if now.version == was.version:
            assert shared == before.shared(clock.now()), "it changed, and no page would be told"
            return
        assert not was.is_over or (now.status, now.heat) == (was.status, was.heat), "it went on"
        if was.heat:
            known = {line.entrant.pk for line in before.lines}
            self._latecomers |= {line.entrant.pk for line in self.read.lines} - known
        if now.heat != was.heat:
            assert now.heat == was.heat + 1, "a heat was skipped, or lost"
            self._check_seating(shared["tables"])
        if now.heat:
            assert self._heats.setdefault(now.heat, shared["tables"]) == shared["tables"]
        self._check_scores()

    def _check_seating(self, seated):
        self._tally["heat"] += 1
        due = [line.entrant.pk for line in self.read.lines if line.entrant.state == "present"]
        if self.read.tournament.has_reached_final:
            self._tally["final"] += 1
            due = due[:FINALISTS]
        assert [each for table in seated for each in table["entrants"]] == due, "wrongly seated"
        sizes = [len(table["entrants"]) for table in seated]
        assert max(2, max(sizes) - 1) <= min(sizes) <= max(sizes) <= FINALISTS
        earlier = Seating.objects.filter(heat__lt=self.read.tournament.heat)
        assert not earlier.filter(score=None).exists(), "a heat was seated during the last"

    def _check_scores(self):
        rows = Seating.objects.exclude(score=None).values_list(
            "heat", "entrant", "game__code", "score", "points", "absent"
        )
        scored = {(heat, entrant): rest for heat, entrant, *rest in rows}
        assert all(scored.get(key) == old for key, old in self._scored.items()), "a score changed"
        self._scored = scored
        for code in {code for code, *_ in scored.values()} - self._points.keys():
            self._points[code] = _points_at(code)

    def check_removals(self):
        """After chores that nothing has hindered."""
        removed = Seating.objects.filter(entrant__state="removed", game__ended_at=None)
        for code, player in removed.values_list("game__code", "entrant__player"):
            self._tally["seat of a removed entrant checked"] += 1
            assert tables.look(code).seat_of(player) is None, "somebody removed keeps their seat"

    def check_result(self):
        tournament, result = self.read.tournament, self.read.shared(clock.now())
        self._tally[tournament.status] += 1
        played = Round.objects.filter(
            game__seatings__absent=False,
            game__seatings__entrant__state__in=["present", "away", "left"],
        )
        assert (tournament.status == "finished") == played.exists(), "only play gives a result"
        assert not Seating.objects.filter(score=None).exists(), "a table was never scored"
        assert not Game.objects.open().exists(), "a table outlives its tournament"
        codes = [table["code"] for heat in self._heats.values() for table in heat]
        assert sorted(Game.objects.values_list("code", flat=True)) == sorted(codes)
        for code in codes:
            assert self._points[code] == _points_at(code), "a table was scored before its end"
        self._check_standings(result)

    def _check_standings(self, result):
        tournament = self.read.tournament
        absent = {key for key, (*_, is_absent) in self._scored.items() if is_absent}
        unplayed = self._unplayed()
        self._check_absences(absent, unplayed)
        nothing_gained = absent if tournament.has_reached_final else absent | unplayed
        faults = faults_in(result, self._heats, self._points, nothing_gained, self._latecomers)
        assert list(faults) == []

    def _unplayed(self):
        """The seatings of a heat that gave nothing, being ended before any of its rounds was."""
        heat = self.read.tournament.heat
        codes = {table["code"] for table in self._heats[heat]}
        if not codes <= self._crowd.cut_short or any(any(self._points[each]) for each in codes):
            return set()
        return {
            key for key, (code, score, *_) in self._scored.items() if code in codes and not score
        }

    def _check_absences(self, absent, unplayed):
        entrants = Entrant.objects.in_bulk()
        for key, (code, *_) in self._scored.items():
            entrant = entrants[key[1]]
            habit = self._crowd.guests[entrant.player_id].habit
            if habit == "absent" and key not in unplayed:
                self._tally["never came"] += 1
                assert key in absent, "somebody who never came has scored"
            if (
                habit == "steady"
                and entrant.state != "removed"
                and code not in self._crowd.cut_short
            ):
                assert key not in absent, "somebody who played has not scored"


def _points_at(code):
    seats = Seat.objects.filter(game__code=code).order_by("number")
    return list(seats.values_list("points", flat=True))
