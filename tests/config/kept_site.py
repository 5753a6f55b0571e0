"""Gives a release's demo site one of everything else, through a real server."""

import asyncio
from datetime import UTC, datetime
from itertools import count

from harness.client import (
    Socket,
    account,
    api,
    eventually,
    guest,
    open_table,
    play,
    post,
    record_of,
)
from harness.entrants import open_class_game, play_tournament, sheet_of
from tests.config.client import Visitor

# Bots pass at once and call late, and no heat is seated unasked.
TIMING = (
    "bot_pass_min=1,bot_pass_max=2,bot_choose_min=1,bot_choose_max=2,"
    "easy_call=300,result=50,interval=999999999"
)
GROUP = "The Night Owls"
MEMBERS = ("Barn Owl", "Snowy Owl", "Little Owl", "Tawny Owl")
SECRET_KEY = "a-test-fixture-and-no-secret"

MODERATE = """
from datetime import UTC, datetime
from django.contrib.sessions.models import Session
from accounts import moderation, tokens
from accounts.models import GuestKey, Player
from games.models import Game
from games import ratings
from gatherings.groups import membership
banned, removed = map(tokens.player_for, {tokens!r})
moderation.ban(banned)
removed.names_received.create(giver=banned, name="Swift Otter")
GuestKey.objects.create(player=removed, secret="KEPTKEPTKEPT", session_key="")
member = removed.memberships.get()
membership.remove(member.group, member)
rude = Player.objects.filter(is_guest=False).exclude(name={login!r}).earliest("pk")
moderation.report(rude, rude.name, None, "", "")
moderation.reset_name(rude)
assert ratings.void(Game.objects.filter(pk=Game.objects.filter(rated=True).earliest("pk").pk))
Session.objects.update(expire_date=datetime(2200, 1, 1, tzinfo=UTC))
"""


async def fill(server, login):
    """Returns the tokens and cookies that a later release must honour, or go on refusing."""
    organiser, *_ = members = [guest(server, name) for name in MEMBERS]
    group = post(server, "groups", organiser, name=GROUP)["code"]
    for token in members[1:]:
        post(server, f"groups/{group}/join", token)
    await _play_in_group(server, group, members)
    table, (_, removed, banned) = await _play_with_a_head_start(server)
    post(server, f"groups/{group}/join", removed)
    await _win_a_stage(server, organiser)

    finished = await _play_first_heat(server, members, game="spoons", heats=1, group=group)
    post(server, f"tournaments/{finished}/next", organiser)
    await finish_tournament(server, finished, members)
    await _play_with_a_deck_and_a_companion(server, organiser)
    readers = await _play_a_lesson(server) | await _play_todays_game(server, members[1])
    under_way = await _play_first_heat(server, members, heats=2, generated_names=True)

    visitor = Visitor(server.url)
    assert visitor.submit("/login/", **login).is_redirect
    assert visitor.submit("/account/face/", face=7).is_redirect
    report = {"seat": 1, "csrfmiddlewaretoken": visitor.csrf_token("/account/face/")}
    assert visitor.http.post(f"/t/{table}/report/", data=report).is_redirect
    server.manage("shell", "-c", MODERATE.format(tokens=[banned, removed], login=login["login"]))
    return {
        "gatherings": {"members": members, "group": group, "under_way": under_way},
        "refused": {"banned": banned, "removed": removed, "group": group},
        "readers": readers,
        "cookies": dict(visitor.http.cookies),
    }


async def finish_tournament(server, code, tokens):
    """Returns its last news."""
    go = asyncio.Event()
    go.set()
    return (await asyncio.gather(*(play_tournament([server], code, t, go) for t in tokens)))[0]


async def _play_to_the_record(server, code, tokens, companion_at=None):
    sockets = [await Socket.seated(server, code, token) for token in tokens]
    if companion_at:
        sockets.append(await Socket.seated(server, code, tokens[0], query=f"?seat={companion_at}"))
    await play(sockets)
    for socket in sockets:
        await socket.close()
    await eventually(
        lambda: record_of(server, code, tokens[0])["status"] == "finished", "the record"
    )


async def _play_in_group(server, group, members):
    [code] = {post(server, f"groups/{group}/play", token)["code"] for token in members}
    post(server, f"tables/{code}/start", members[0], fill="easy")
    await _play_to_the_record(server, code, members)


async def _play_with_a_head_start(server):
    code, tokens = open_table(server, people=3, game="donkey", ending="points", limit=2)
    post(server, f"tables/{code}/head-start", tokens[0], seat=1, ms=300)
    post(server, f"tables/{code}/start", tokens[0])
    await _play_to_the_record(server, code, tokens)
    return code, tokens


async def _play_with_a_deck_and_a_companion(server, token):
    """The deck is edited afterwards, so the match has the first of two versions."""
    sets = [
        {"fronts": [word, word.upper()]} for word in ("owl", "bat", "fox", "moth", "toad", "cat")
    ]
    deck = post(server, "decks", token, name="Night", sets=sets)["code"]
    code = post(server, "tables", token, game="pig", seats=2, limit=2, deck=deck)["code"]
    seat = post(server, f"tables/{code}/join", token, companion="Owlet")["seat"]
    post(server, f"tables/{code}/start", token)
    await _play_to_the_record(server, code, [token], seat)
    edited = {"name": "Night", "sets": sets[::-1]}
    api(server, "PUT", f"decks/{deck}", token, json=edited).raise_for_status()


async def _play_a_lesson(server):
    """Returns, by the code of each thing that is private, the token that can read it."""
    teacher, names = account(server), ["Robin", "Wren", "Jay"]
    school_class, code, tokens = open_class_game(
        server, teacher, names, deck="sums", heats=1, rounds=3
    )
    post(server, f"tournaments/{code}/start", teacher)
    [heat] = (await finish_tournament(server, code, tokens))["tables"]
    return dict.fromkeys([school_class, code, heat["code"]], teacher)


async def _play_todays_game(server, token):
    code = post(server, "daily", token, date=str(datetime.now(UTC).date()))["code"]
    await _play_to_the_record(server, code, [token])
    return {code: token}


async def _win_a_stage(server, token):
    for attempt in count():
        if api(server, "GET", "ladder", token).json()["stages"][0]["state"] == "won":
            return
        assert attempt < 3, "The first stage of the ladder was never won."
        await _play_to_the_record(server, post(server, "ladder/1", token)["code"], [token])


async def _play_first_heat(server, members, **choices):
    code = post(server, "tournaments", members[0], rounds=1, **choices)["code"]
    for token in members:
        post(server, f"tournaments/{code}/join", token)
    post(server, f"tournaments/{code}/start", members[0])
    [table] = sheet_of(server, code)["in_play"]
    await _play_to_the_record(server, table, members)
    await eventually(lambda: sheet_of(server, code)["status"] == "interval", "the interval")
    return code
