from django.urls import reverse

from accounts.models import Player
from games import tables
from games.models import Game
from games.rules.actions import Call, Pass
from games.rules.cards import has_four_of_a_kind
from gatherings.groups import membership
from gatherings.groups.standings import standings
from gatherings.models import GroupTable
from harness.client import least_useful
from tests.games.matches import Match
from tests.games.visitors import code_in, connect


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


def play_out(code, *visitors):
    """Play a live table of Sleep for two, in which one catch decides."""
    connect(code, *visitors)
    while (table := tables.look(code)).phase != "over":
        cards = table.cards
        holders = [seat for seat, hand in enumerate(cards.hands) if has_four_of_a_kind(hand)]
        if callers := table.awake if table.race else holders:
            move = Call(table.seat(callers[0]).player, cards.number, reaction_ms=300)
        else:
            card = least_useful(cards.hands[cards.turn])
            move = Pass(table.seat(cards.turn).player, cards.number, cards.passes, card)
        tables.act(code, move)


def tally(group):
    return [(line.player.name, line.wins, line.matches) for line in standings(group)]


def names(group):
    return [member.player.name for member in group.members]
