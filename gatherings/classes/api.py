"""Classes in the HTTP API. docs/interface.md describes it."""

from typing import Annotated, TypedDict

import msgspec
from django.http import HttpRequest
from django.views.decorators.cache import never_cache

from accounts.limits import address_of
from games import lists
from games.decks.saving import READS
from games.web.endpoints import Code, Done, endpoint, parse, player_of
from gatherings.classes import report, roster
from gatherings.classes.models import SchoolClass
from gatherings.classes.reading import read_class
from gatherings.tournaments.api_types import ListedName


class NewClass(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(description="1 to 40 code points, once trimmed")]
    pupils: Annotated[list[str], msgspec.Meta(description="1 to 120 names, no two alike")]


class ReadClass(TypedDict):
    name: str | None
    pupils: list[str]
    left_out: list[lists.LeftOut]


class ShownClass(TypedDict):
    name: str
    pupils: list[ListedName]
    games: list[str]


class PupilFigures(ListedName):
    chances: int
    kept: int


class SetFigures(TypedDict):
    deck: str
    label: str
    chances: int
    kept: int


class ClassReport(TypedDict):
    pupils: list[PupilFigures]
    sets: list[SetFigures]


@endpoint("POST", "Read a class from a file or pasted text, saving nothing", ReadClass, body=bytes)
def read(request: HttpRequest) -> ReadClass:
    player_of(request)
    READS.spend(address_of(request))
    found = read_class(request.body)
    return ReadClass(name=found.name, pupils=found.pupils, left_out=found.left_out)


@endpoint("POST", "Make a class", Code, status=201, body=NewClass, errors={403: "accounts_only"})
def create(request: HttpRequest) -> Code:
    teacher = player_of(request)
    roster.require_account(teacher)
    sent = parse(request.body, NewClass)
    return Code(code=roster.create(teacher, sent.name, sent.pupils).code)


@never_cache
@endpoint("GET", "Your class and its pupils", ShownClass)
def show(request: HttpRequest, code: str) -> ShownClass:
    school_class = own_class(request, code)
    pupils = [ListedName(id=each.pk, name=each.name) for each in school_class.pupils_in()]
    games = list(school_class.games.values_list("tournament__code", flat=True))
    return ShownClass(name=school_class.name, pupils=pupils, games=games)


@never_cache
@endpoint("GET", "The chances that your class had and kept, in all its games", ClassReport)
def show_report(request: HttpRequest, code: str) -> ClassReport:
    read = report.of_class(own_class(request, code))
    pupils = [
        PupilFigures(id=n.pupil.pk, name=n.pupil.name, chances=n.total.chances, kept=n.total.kept)
        for n in read.lines
    ]
    sets = [
        SetFigures(deck=deck, label=label, chances=count.chances, kept=count.kept)
        for (deck, label), count in read.sets.items()
    ]
    return ClassReport(pupils=pupils, sets=sets)


@endpoint("DELETE", "Delete your class, with all that is known of its pupils", Done)
def delete(request: HttpRequest, code: str) -> Done:
    roster.delete(own_class(request, code))
    return {}


def own_class(request: HttpRequest, code: str) -> SchoolClass:
    return roster.find(code, player_of(request).pk if "Authorization" in request.headers else None)
