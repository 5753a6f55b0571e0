"""Decks in the HTTP API. docs/interface.md describes it."""

from typing import Annotated, NotRequired, TypedDict

import msgspec
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page

from accounts.limits import address_of
from games.decks import library, saving
from games.decks.contents import Front, Row, Set, checked_sets
from games.decks.reading import ReadDeck, read_deck
from games.web.endpoints import Code, Done, endpoint, parse, player_of

NOT_OWNER = {403: "not_owner"}


class NewSet(msgspec.Struct):
    fronts: Annotated[list[str], msgspec.Meta(description="1 to 12, of 1 to 40 code points each")]
    label: Annotated[str | None, msgspec.Meta(description="The first front, unless given")] = None


class NewDeck(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(description="1 to 40 code points, once trimmed")]
    sets: Annotated[list[NewSet], msgspec.Meta(description="6 to 100")]

    def checked(self) -> tuple[Set, ...]:
        numbered = enumerate(self.sets, start=1)
        return checked_sets(Row(number, each.fronts, each.label) for number, each in numbered)


class WhichVersion(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)] | None = None


class ListedDeck(TypedDict):
    code: str
    name: str
    learning: bool


class ListedDecks(TypedDict):
    decks: list[ListedDeck]


class ShownFront(TypedDict):
    text: str
    picture: NotRequired[str]


class ShownSet(TypedDict):
    label: str
    fronts: list[ShownFront]


class ShownDeck(ListedDeck):
    version: int
    sets: list[ShownSet]


@cache_control(private=True, no_cache=True)
@endpoint("GET", "The built-in decks, and your own", ListedDecks, token="optional")
def offered(request: HttpRequest) -> ListedDecks:
    player = player_of(request) if "Authorization" in request.headers else None
    offers = library.offered_to(player)
    return {"decks": [ListedDeck(code=o.code, name=o.name, learning=o.learning) for o in offers]}


@endpoint("POST", "Read a deck from a file or pasted text, saving nothing", ReadDeck, body=bytes)
def read(request: HttpRequest) -> ReadDeck:
    player_of(request)
    saving.READS.spend(address_of(request))
    return read_deck(request.body)


@endpoint("POST", "Make a deck", Code, status=201, body=NewDeck)
def create(request: HttpRequest) -> Code:
    owner, sent = player_of(request), parse(request.body, NewDeck)
    return Code(code=saving.create(owner, sent.name, sent.checked(), address_of(request)).code)


@endpoint("PUT", "Save a new version of your deck", Done, body=NewDeck, errors=NOT_OWNER)
def change(request: HttpRequest, code: str) -> Done:
    deck, sent = saving.owned_by(player_of(request), code), parse(request.body, NewDeck)
    saving.change(deck, sent.name, sent.checked(), address_of(request))
    return {}


@endpoint("DELETE", "Delete your deck, with all its versions", Done, errors=NOT_OWNER)
def delete(request: HttpRequest, code: str) -> Done:
    saving.delete(saving.owned_by(player_of(request), code))
    return {}


# A browser keeps it, but asks each time: it may have been deleted, or be wanted in Italian now.
@cache_control(private=True, no_cache=True)
@conditional_page
@endpoint("GET", "A deck's sets and fronts", ShownDeck, query=WhichVersion, token="ignored")
def show(request: HttpRequest, code: str) -> ShownDeck:
    try:
        version = msgspec.convert(request.GET.dict(), WhichVersion, strict=False).version
    except msgspec.ValidationError as problem:
        raise ValidationError(str(problem)) from None
    deck = library.require(code, version)
    return ShownDeck(
        code=deck.code,
        version=deck.version,
        name=deck.name,
        learning=deck.learning,
        sets=[ShownSet(label=s.label, fronts=list(map(_shown, s.fronts))) for s in deck.sets],
    )


def _shown(front: Front) -> ShownFront:
    if front.picture:
        return ShownFront(text=front.text, picture=front.picture)
    return ShownFront(text=front.text)
