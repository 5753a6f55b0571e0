"""Groups in the HTTP API. docs/interface.md describes it."""

from typing import Annotated, NotRequired, TypedDict

import msgspec
from django.http import HttpRequest

from accounts.decency import require_fit
from accounts.limits import address_of
from accounts.names import clean_name
from games.tables import person_of
from games.web.endpoints import (
    Code,
    Done,
    endpoint,
    parse,
    player_of,
)
from gatherings.groups import membership, tables
from gatherings.groups.standings import standings
from gatherings.models.groups import Group


class NewGroup(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(description="1 to 40 code points, once trimmed")]


class GroupMember(TypedDict):
    name: str
    matches: int
    wins: int


class GroupStandings(TypedDict):
    name: str
    table: str | None
    members: list[GroupMember]
    tournament: NotRequired[str]
    tournaments: NotRequired[list[str]]


@endpoint("POST", "Make a group, as its owner", Code, status=201, body=NewGroup)
def create(request: HttpRequest) -> Code:
    owner = player_of(request)
    name = clean_name(parse(request.body, NewGroup).name, Group.MAX_NAME_LENGTH)
    require_fit(name)
    return Code(code=membership.create(name, owner).code)


@endpoint("POST", "Join a group", Done, errors={403: "removed", 409: "group_full"})
def join(request: HttpRequest, code: str) -> Done:
    player = player_of(request)
    membership.join(membership.find_group(code, player.pk, address_of(request)), player)
    return {}


@endpoint("POST", "Leave a group", Done, errors={403: "not_member"})
def leave(request: HttpRequest, code: str) -> Done:
    player = player_of(request)
    membership.leave(membership.group_of_member(code, player, address_of(request)), player.pk)
    return {}


@endpoint("POST", "Open the group's table, or go to it", Code, errors={403: "not_member"})
def play(request: HttpRequest, code: str) -> Code:
    player = player_of(request)
    group = membership.find_group(code, player.pk, address_of(request))
    code = tables.play(group, person_of(player, by_token=True), address_of(request))
    return Code(code=code)


@endpoint("GET", "A group and its standings", GroupStandings, errors={403: "not_member"})
def show(request: HttpRequest, code: str) -> GroupStandings:
    player = player_of(request)
    group = membership.group_of_member(code, player, address_of(request))
    table = tables.present_table(group, player.pk)
    members = [
        GroupMember(name=line.player.public_name, matches=line.matches, wins=line.wins)
        for line in standings(group)
    ]
    answer = GroupStandings(name=group.name, table=table.code if table else None, members=members)
    if codes := [each.code for each in tables.present_tournaments(group)]:
        answer["tournament"], answer["tournaments"] = codes[-1], codes
    return answer
