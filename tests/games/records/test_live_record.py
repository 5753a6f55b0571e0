"""The record following live tables and players, and tables coming back from it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import players, signals
from accounts.models import Player
from games import tables
from games.models import Game
from games.process.runtime import current
from games.records import cleanup, restoring, writing
from games.rules.actions import Attend, Call, Join, Leave, Pass, Remove, SetPause, Start
from games.rules.setup import Setup
from games.rules.table import Attendance, Level, Timing

pytestmark = [pytest.mark.usefixtures("runtime"), pytest.mark.both_databases]


def person(name, guest=False):
    return tables.person_of(Player.objects.create(name=name, is_guest=guest))


def begin(*people, limit=1):
    code = tables.open_table(people[0], [None] * (len(people) - 1), Setup(limit))
    for each in people[1:]:
        tables.act(code, Join(each))
    tables.act(code, Attend(Attendance(current().node, tuple(each.player for each in people))))
    return tables.act(code, Start(people[0].player))


def play_round(runtime, table):
    async def pass_to_the_limit(table):
        while table.phase == "passing":
            cards = table.cards
            player, card = table.seat(cards.turn).player, cards.hands[cards.turn][0]
            move = Pass(player, cards.number, cards.passes, card)
            table = (await runtime.service.act(table.code, move))[0].table

    runtime.call(pass_to_the_limit(table))
    for seat in table.seats:
        runtime.advance(100)
        after = tables.act(table.code, Call(seat.player, table.cards.number))
    return after


def restored(runtime, code):
    now = runtime.store.now()
    return restoring.restore(code, Timing(), now, now * 1000)[0]


def test_a_round_is_stored_once_with_its_seed_passes_and_reactions(runtime):
    ended = play_round(runtime, begin(person("Ada"), person("Bea"), limit=2))
    game = Game.objects.get()
    writing.record(ended, game.version + 1)
    stored = game.rounds.get()
    assert (stored.seed, stored.passes, stored.caught) == (ended.cards.seed, 200, 1)
    assert [each.milliseconds for each in stored.reactions.order_by("seat__number")] == [100, 200]
    assert restoring.finished_round(stored).cards == ended.cards


def test_a_finished_table_comes_back_showing_its_last_round(runtime):
    ended = play_round(runtime, begin(person("Ada"), person("Bea")))
    again = restored(runtime, ended.code)
    assert (again.phase, again.winners, again.cards) == ("over", (0,), ended.cards)
    assert again.race.answers == ended.race.answers


def test_a_state_from_before_a_rebuild_is_void(runtime):
    table = begin(person("Ada"), person("Bea"), limit=2)
    ended = play_round(runtime, table)
    game = Game.objects.get()
    game.rounds.all().delete()
    runtime.advance(1)
    assert restored(runtime, table.code).cards.number == 1
    writing.record(ended, game.version + 1)
    assert not game.rounds.exists()


def test_a_rebuilt_table_keeps_the_hosts_pause(runtime):
    ada = person("Ada")
    table = tables.act(begin(ada, person("Bea")).code, SetPause(ada.player, True))
    assert restored(runtime, table.code).pause == "host"


def test_a_rebuilt_lobby_keeps_out_whom_the_host_removed(runtime):
    ada, bea = person("Ada"), person("Bea")
    code = tables.open_table(ada, [None], Setup())
    tables.act(code, Join(bea))
    tables.act(code, Remove(ada.player, 1))
    assert restored(runtime, code).removed == (bea.player,)


def test_a_table_lost_from_the_store_is_still_unlisted_and_abandoned(runtime):
    code = tables.open_table(person("Ada"), [None], Setup(public=True))

    def lose_and_mend():
        runtime.call(runtime.store.drop(code, runtime.call(runtime.store.load(code)).version))
        runtime.call(runtime.lost_tables.mend())

    lose_and_mend()
    runtime.advance(Timing().unlist)
    assert not Game.objects.get().listed
    runtime.clock.time += Timing().abandon
    lose_and_mend()
    runtime.advance()
    assert Game.objects.get().status == "abandoned"


def test_a_guests_live_seat_and_matches_pass_to_their_account(runtime):
    guest, account = person("Guest", guest=True), Player.objects.create(name="Ada")
    play_round(runtime, begin(guest, person("Bea")))
    live = begin(guest, person("Cat"))
    predecessor = Player.objects.get(pk=guest.player)
    signals.player_succeeded.send(Player, predecessor=predecessor, successor=account)
    assert tables.look(live.code).seat_of(account.pk) == 0
    assert [seat.name for seat in account.seats.all()] == ["Ada", "Ada"]


def test_a_chosen_face_shows_at_live_tables_and_in_their_records(runtime):
    ada = person("Ada")
    play_round(runtime, begin(ada, person("Bea")))
    live = begin(ada, person("Cat"))
    player, other_face = Player.objects.get(pk=ada.player), live.seat(0).face % 12 + 1
    players.rename(player, "Ada L")
    assert player.seats.filter(face=0).count() == 0
    finished = player.seats.get(played_at__isnull=False)
    players.choose_face(player, other_face)
    assert tables.look(live.code).seat(0).face == other_face
    assert player.seats.get(game__code=live.code).face == other_face
    assert player.seats.get(pk=finished.pk).face == finished.face


def test_a_deleted_players_name_leaves_live_tables_and_records(runtime):
    ada = person("Ada")
    live = begin(ada, person("Bea"))
    signals.player_leaving.send(Player, player=Player.objects.get(pk=ada.player))
    assert [seat.name for seat in tables.look(live.code).seats] == ["", "Bea"]
    assert [seat.name for seat in Game.objects.get().seats.all()] == ["", "Bea"]


def test_only_guests_who_never_played_expire(runtime):
    _idle, deserter = person("Idle", guest=True), person("Deserter", guest=True)
    begin(person("Played", guest=True), person("Bea"))
    person("Account")
    tables.open_table(person("Waiting", guest=True), [Level.EASY], Setup())
    tables.act(tables.open_table(deserter, [None], Setup()), Leave(deserter.player))
    cleanup.expire(timezone.now() + timedelta(days=6))
    assert Player.objects.count() == 6
    cleanup.expire(timezone.now() + timedelta(days=8))
    assert {player.name for player in Player.objects.all()} == {
        "Played",
        "Bea",
        "Account",
        "Waiting",
    }


def test_a_table_behind_its_record_is_rebuilt_though_somebody_arrives_meanwhile(runtime):
    old = begin(person("Ada"), person("Bea"))
    final = play_round(runtime, old)
    runtime.advance()
    version = runtime.call(runtime.service.load(old.code)).version
    runtime.call(runtime.store.drop(old.code, version))
    runtime.call(runtime.service.install(old))
    restore = runtime.database.restore

    async def restore_as_a_watcher_arrives(*args):
        await runtime.service.act(old.code, Attend(Attendance("elsewhere", (), 1)))
        return await restore(*args)

    runtime.database.restore = restore_as_a_watcher_arrives
    runtime.lost_tables.may_have_gone_back = True
    runtime.call(runtime.lost_tables.mend())
    table = runtime.call(runtime.service.load(old.code)).table
    assert (table.phase, table.result.caught) == ("over", final.result.caught)


def test_even_it_up_goes_by_the_recorded_match_and_head_starts_are_restored(runtime):
    ada, bea = person("Ada"), person("Bea")
    ended = play_round(runtime, begin(ada, bea))
    code = tables.rematch(ended.code, ada)
    tables.even_it_up(code, ada.player)
    assert [seat.head_start_ms for seat in restored(runtime, code).seats] == [0, 100]
