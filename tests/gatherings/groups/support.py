from django.urls import reverse

from accounts.models import Player
from games.live import tables
from games.models import Game
from gatherings.groups import membership
from gatherings.groups.standings import standings
from gatherings.models import GroupTable
from tests.web.matches import Match
from tests.web.visitors import code_in, connect


def player(visitor):
    return Player.objects.get(pk=visitor.id)


def group_of(owner, *others, name="The Rossis"):
    group = membership.create(name, player(owner))
    for other in others:
        membership.join(group, player(other))
    return group


def press_play(visitor, group):
    return code_in(visitor.post(reverse("play_in_group", args=[group.code])))


def finished(winner, loser, group=None, after=None, **options):
    """The record of a match for two, which may be a rematch or a group's."""
    game = Match(player(winner), player(loser), **options).catch(1).game
    Game.objects.filter(pk=game.pk).update(previous=after)
    if group:
        GroupTable.objects.create(game=game, group=group)
    return game


def play_out(runtime, code, *visitors):
    """Let the turn clock and the stand-ins finish a live table."""
    for _ in range(200):
        connect(code)
        connect(code, *visitors)  # Coming back keeps the table from waiting for them.
        if tables.look(code).phase == "over":
            return
        runtime.advance(120_000)
    raise AssertionError("the match did not end")


def tally(group):
    return [(line.player.name, line.wins, line.matches) for line in standings(group)]


def names(group):
    return [member.player.name for member in group.members]
