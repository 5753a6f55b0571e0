"""Gives a release's demo site one of everything else, through a real server."""

import asyncio
from itertools import count

from harness.client import Socket, api, eventually, guest, open_table, play, post, record_of
from harness.entrants import play_tournament, sheet_of
from tests.config.client import Visitor

# Bots pass at once and call late, and no heat is seated unasked.
TIMING = "bot_pass_min=1,bot_pass_max=2,easy_call=300,result=50,interval=999999999"
GROUP = "The Night Owls"
MEMBERS = ("Barn Owl", "Snowy Owl", "Little Owl", "Tawny Owl")
SECRET_KEY = "a-test-fixture-and-no-secret"

MODERATE = """
from datetime import UTC, datetime
from django.contrib.sessions.models import Session
from accounts import moderation, tokens
from accounts.models import Player
from games.models import Game
from games import ratings
from gatherings.groups import membership
banned, removed = map(tokens.player_for, {tokens!r})
moderation.ban(banned)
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
        "cookies": dict(visitor.http.cookies),
    }


async def finish_tournament(server, code, tokens):
    """Returns its last news."""
    go = asyncio.Event()
    go.set()
    return (await asyncio.gather(*(play_tournament([server], code, t, go) for t in tokens)))[0]


async def _play_to_the_record(server, code, tokens):
    sockets = [await Socket.seated(server, code, token) for token in tokens]
    await play(sockets)
    for socket in sockets:
        await socket.close()
    await eventually(lambda: record_of(server, code)["status"] == "finished", "the record")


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
