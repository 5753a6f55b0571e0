"""Pig, Spoons and Donkey on real servers, and through the faults that Sleep survives."""

import pytest

from harness.client import eventually, play, reconnect, record_of, start_match
from tests.games.process.test_lost_server import SETTINGS, cards_of


def scores_of(view):
    fields = ("caught", "out", "place", "points", "fours")
    return [[seat[field] for field in fields] for seat in view["seats"]]


@pytest.mark.parametrize("game", ["pig", "spoons", "donkey"])
async def test_eight_play_to_the_end_and_the_record_has_what_they_saw(site, game):
    code, _, sockets = await start_match(site, people=8, game=game, limit=1)
    await play(sockets)
    last = sockets[0].view
    await eventually(lambda: record_of(site, code)["status"] == "finished", "the record")
    record = record_of(site, code)
    assert (record["game"], record["winners"]) == (game, last["winners"])
    assert [seat["place"] for seat in record["seats"]] == [seat["place"] for seat in last["seats"]]
    final = record["rounds"][-1]
    assert (final["reason"], final["reactions"]) == ("slowest", last["result"]["reactions"])
    movers = [seat for seat, _ in final["moves"]]
    assert [movers.count(n) for n in range(8)] == [seat["passes"] for seat in last["seats"]]
    refusals = {reply["code"] for socket in sockets for reply in socket.replies}
    assert refusals <= {"stale", "wrong_phase", "already_called"}


async def test_a_crash_loses_no_move_and_a_lost_redis_no_score(start_server, redis_server):
    server = start_server(REDIS_URL=redis_server.url, **SETTINGS)
    setups = [{"game": "spoons"}, {"game": "pig", "ending": "points", "limit": 3}]
    matches = [await start_match(server, people=4, turn_seconds=0, **setup) for setup in setups]

    async def come_back():
        for code, tokens, sockets in matches:
            sockets[:] = [await reconnect([server], code, token) for token in tokens]
        return [[socket.view for socket in sockets] for *_, sockets in matches]

    for code, _, sockets in matches:
        await play(sockets, until=lambda view: view["round"] == 2)
        giver = sockets[sockets[0].view["waiting_for"][0]]
        await giver.send(type="pass", round=2, passes=0, card=giver.view["hand"][0])
        for socket in sockets:
            await socket.until(lambda view: view["passes"] == 1)
        await eventually(lambda code=code: record_of(server, code)["rounds"], "the first round")
    seen = [[socket.view for socket in sockets] for *_, sockets in matches]

    server.kill()
    server.start()
    for befores, afters in zip(seen, await come_back(), strict=True):
        for before, after in zip(befores, afters, strict=True):
            assert cards_of(after) == cards_of(before)
            assert (after["chosen"], after["upcoming"]) == (before["chosen"], before["upcoming"])

    with redis_server.client() as client:
        client.flushall()
    for [before, *_], (*_, sockets) in zip(seen, matches, strict=True):
        after = await sockets[0].until(lambda view: view["redealt"] == "restart")
        assert (after["round"], after["ring"]) == (2, before["ring"])
        assert scores_of(after) == scores_of(before)
        assert after["deal"] > before["deal"]
        await play(sockets)
