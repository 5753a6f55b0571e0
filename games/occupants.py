"""How a page refers to a person at a table without giving away their player id.

An id is the same everywhere, so it would tell who is behind a made-up name. A tag means nothing
at any other table.
"""

from django.utils.crypto import salted_hmac

from games.rules.actions import A_BOT
from games.rules.table import Table
from games.rules.view import SharedView

NOBODY = -1
TAG_BYTES = 6  # JavaScript's numbers hold no more.


def tag_of(code: str, player: int | None) -> int:
    if player is None:
        return A_BOT
    digest = salted_hmac("occupant", f"{code}:{player}", algorithm="sha256").digest()
    return int.from_bytes(digest[:TAG_BYTES])


def player_tagged(table: Table, tag: int) -> int:
    """The id behind a tag that a page has sent back, or NOBODY if that person has gone."""
    known = [seat.player for seat in table.taken]
    known += [*table.removed, *(claim.person.player for claim in table.claims)]
    return next((each or A_BOT for each in known if tag_of(table.code, each) == tag), NOBODY)


def with_claims_tagged(view: SharedView, code: str) -> SharedView:
    """The rules name whoever asks for a seat by their id. Change it before a socket is sent it."""
    for claim in view["claims"]:
        claim["id"] = tag_of(code, claim["id"])
    for news in view.get("claim_news", ()):
        news["id"] = tag_of(code, news["id"])
    return view
