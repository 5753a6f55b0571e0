"""Groups in the HTTP API. docs/interface.md describes it."""

import msgspec
from django.http import HttpRequest, JsonResponse

from accounts.decency import require_fit
from accounts.limits import address_of
from accounts.names import clean_name
from games.api.routes import parse, player_of
from games.live.tables import person_of
from gatherings.groups import membership, tables
from gatherings.groups.standings import standings
from gatherings.models.groups import Group
from gatherings.refusals import endpoint


class NewGroup(msgspec.Struct):
    name: str


@endpoint("POST")
def create(request: HttpRequest) -> JsonResponse:
    owner = player_of(request)
    name = clean_name(parse(request.body, NewGroup).name, Group.MAX_NAME_LENGTH)
    require_fit(name)
    return JsonResponse({"code": membership.create(name, owner).code}, status=201)


@endpoint("POST")
def join(request: HttpRequest, code: str) -> JsonResponse:
    player = player_of(request)
    membership.join(membership.find_group(code, player.pk, address_of(request)), player)
    return JsonResponse({})


@endpoint("POST")
def leave(request: HttpRequest, code: str) -> JsonResponse:
    player = player_of(request)
    membership.leave(membership.group_of_member(code, player, address_of(request)), player.pk)
    return JsonResponse({})


@endpoint("POST")
def play(request: HttpRequest, code: str) -> JsonResponse:
    player = player_of(request)
    group = membership.find_group(code, player.pk, address_of(request))
    return JsonResponse({"code": tables.play(group, person_of(player, by_token=True))})


@endpoint("GET", "HEAD")
def show(request: HttpRequest, code: str) -> JsonResponse:
    player = player_of(request)
    group = membership.group_of_member(code, player, address_of(request))
    table = tables.present_table(group, player.pk)
    members = [
        {"name": line.player.public_name, "matches": line.matches, "wins": line.wins}
        for line in standings(group)
    ]
    answer = {"name": group.name, "table": table and table.code, "members": members}
    if tournament := tables.present_tournament(group):
        return JsonResponse({**answer, "tournament": tournament.code})
    return JsonResponse(answer)
