"""A socket for each seat of a screen."""

from harness.client import Socket, guest, open_table, post


async def test_each_seat_of_a_screen_has_a_socket_that_only_its_owner_can_open(site):
    code, (ada, gran) = open_table(site, 2, seats=3, turn_seconds=0, game="pig")
    own = await Socket.seated(site, code, ada, query="?changes&seat=0")
    assert post(site, f"tables/{code}/join", ada, companion="Bo") == {"seat": 2}
    bo = await Socket.seated(site, code, ada, query="?seat=2&changes")

    asked = [(gran, 2), (guest(site), 2), (None, 2), (ada, 1), (ada, 9), (ada, "x"), (ada, "")]
    for token, seat in asked:
        refused = await Socket.open(site, code, token, query=f"?seat={seat}")
        await refused.wait(lambda refused=refused: refused.is_closed)
        assert (refused.connection.close_code, refused.views) == (4403, [])

    post(site, f"tables/{code}/start", ada)
    for socket in (own, bo):
        await socket.until(lambda view: view["round"] == 1)
    assert (own.view["you"], bo.view["you"]) == (0, 2)
    assert not set(own.view["hand"]) & set(bo.view["hand"])
    card = bo.view["hand"][0]
    await bo.connection.send(f'{{"type": "pass", "round": 1, "passes": 0, "card": "{card}"}}')
    await bo.until(lambda view: view["chosen"] == card)
    await own.until(lambda view: view["seats"][2]["passes"] == 1)
    assert bo.changes
    assert [seat.get("screen") for seat in own.view["seats"]] == [0, None, 0]
    for socket in (own, bo):
        await socket.connection.close()
