"""A group's tables: the one that is open, the next one, and the evening that a group is made of."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Declined
from games import tables
from games.models import Game, GameQuerySet, Seat
from games.rules.actions import Join
from games.rules.refusals import Refused
from games.rules.setup import Setup
from games.rules.table import Level, Person
from gatherings import clock
from gatherings.groups import membership
from gatherings.models.groups import Group, GroupTable, Member
from gatherings.models.tournaments import Tournament

FIRST_TABLE_SEATS = range(4, 7)
STALLED_AFTER = timedelta(minutes=30)
"""A table that everybody walked away from stays open for a day, and must not hold the group up."""


def last_table(group: Group) -> Game | None:
    return Game.objects.filter(group_table__group=group).order_by("pk").last()


def present_tables() -> GameQuerySet:
    """The groups' open tables. Anybody can call a rematch, so a member must be there."""
    members = Member.objects.filter(
        group=OuterRef("group_table__group"), removed=False, player__is_active=True
    )
    seated = members.filter(
        player__seats__game=OuterRef("pk"), player__seats__left=False, player__seats__awaited=False
    )
    has_member = Exists(seated) | Exists(members.filter(player=OuterRef("presenter")))
    people = Seat.objects.filter(game=OuterRef("pk"), bot="").order_by().values("game")
    taken = Coalesce(Subquery(people.annotate(count=Count("pk")).values("count")), 0)
    takes_anybody = Q(status=Game.Status.LOBBY, locked=False, rated=False, size__gt=taken)
    is_recent = Q(active_at__gte=clock.now() - STALLED_AFTER)
    return Game.objects.open().filter(has_member, is_recent | takes_anybody)


def present_table(group: Group, player: int | None = None) -> Game | None:
    """A rematch may open a second. Then it is the player's own, or else one yet to start."""
    # "lobby" sorts before "playing".
    present = present_tables().filter(group_table__group=group).order_by("status", "-pk")
    own = present.held_by(player, left=False).first() if player else None
    return own or present.first()


def present_tournaments(group: Group) -> list[Tournament]:
    """Oldest first, so that a new one moves none of the others on the page."""
    by_a_member = Q(organiser__in=group.members.values("player")) | Q(organiser=None)
    offered = Tournament.objects.open().filter(by_a_member, group=group)
    return list(offered.select_related("organiser").order_by("pk"))


def play(group: Group, person: Person, address: str = "") -> str:
    """The code of the group's table. The lock makes it the same for all who ask at once."""
    with transaction.atomic():
        group = membership.locked(group)
        membership.require_member(group, person.player)
        game = present_table(group, person.player)
        if game is None:
            last = last_table(group)
            screened = last is not None and last.among_strangers
            code = tables.open_table(
                person, *_last_setup(group, person), screened=screened, address=address
            )
            _adopt(group, [Game.objects.get(code=code)])
            return code
    if game.presenter != person.player:
        with suppress(Refused):  # Whoever gets no seat can watch.
            tables.act(game.code, Join(person, displace_bot=True))
    return game.code


def _last_setup(group: Group, host: Person) -> tuple[list[Level | None], Setup]:
    """The seats after the host's, and what is played."""
    last = last_table(group)
    if last is None:
        seats = min(max(FIRST_TABLE_SEATS[0], group.members.count()), FIRST_TABLE_SEATS[-1])
        return [None] * (seats - 1), Setup()
    bots = [Level(seat.bot) for seat in last.seats.exclude(bot="")][: last.size - 1]
    can_be_rated = not (host.by_token or group.members.filter(player__is_guest=True).exists())
    setup = last.setup._replace(public=False, rated=last.rated and can_be_rated)
    return [*[None] * (last.size - 1 - len(bots)), *bots], setup


def _adopt(group: Group, games: list[Game]) -> None:
    rows = [GroupTable(game=game, group=group) for game in games]
    GroupTable.objects.bulk_create(rows, ignore_conflicts=True)
    membership.touch(Group.objects.filter(pk=group.pk))


def group_at(game: int) -> Group | None:
    return Group.objects.filter(tables__game=game).first()


def adopt_rematch(instance: Game, created: bool, raw: bool, **kwargs: object) -> None:
    if created and not raw and instance.previous_id and (group := group_at(instance.previous_id)):
        _adopt(group, [instance])


def can_keep(game: Game, player: int | None) -> bool:
    """Whether this player of a match may make a group of it, or join the one that was made."""
    people = set(game.seats.exclude(player=None).values_list("player", flat=True))
    if game.status != Game.Status.FINISHED or game.reserved_by or player not in people:
        return False
    if player in _latest_table_after(game).removed:
        return False
    if group := group_at(game.pk):
        first = group.kept_from
        was_there = first is not None and first.seats.filter(player=player).exists()
        return was_there and not group.has_removed(player)
    return len(people) > 1


@transaction.atomic
def keep(game: Game, player: Player) -> Group:
    """Make a group with the whole evening in its standings, or join it. Nobody else is put in."""
    evening = _evening_of(game)
    group = group_at(game.pk)
    if group and group.has_member(player.pk):
        return group
    if not can_keep(game, player.pk):
        message = _("Only those who finished a match together can keep it as a group.")
        raise Declined(403, "not_seated", message)
    if group:
        membership.join(group, player)
        return group
    group = membership.create(_("%(game)s club") % {"game": game.title}, player)
    Group.objects.filter(pk=group.pk).update(kept_from=game)
    _adopt(group, evening)
    return group


def _evening_of(game: Game) -> list[Game]:
    """The tables that rematches chain to this one, locked, first to last."""
    while game.previous:
        game = game.previous
    rows = Game.objects.select_for_update()
    evening = [rows.get(pk=game.pk)]
    while following := rows.filter(previous=evening[-1]).first():
        evening.append(following)
    return evening


def _latest_table_after(game: Game) -> Game:
    """Each rematch inherits the list of those whom a host removed, so the latest has them all."""
    while following := Game.objects.filter(previous=game).first():
        game = following
    return game
