"""The sockets of a host without a seat."""

from harness.client import Socket, guest, post


async def test_a_presenters_socket_hosts_but_cannot_play(site):
    television, bea = guest(site, "Television"), guest(site, "Bea")
    code = post(site, "tables", television, seats=2, seated=False, turn_seconds=0)["code"]
    post(site, f"tables/{code}/join", bea)
    screen, phone = [await Socket.seated(site, code, token) for token in (television, bea)]
    await phone.until(lambda view: view["presenter"] == "online")
    assert (phone.view["host"], phone.view["watchers"]) == (None, 0)
    post(site, f"tables/{code}/start", television, fill="easy")

    await screen.connection.send('{"type": "call", "round": 1}')
    await screen.connection.send('{"type": "end"}')
    await screen.until(lambda view: view["phase"] == "over")
    await screen.wait(lambda: screen.replies)
    assert [reply["code"] for reply in screen.replies] == ["not_seated"]
    for socket in (screen, phone):
        await socket.connection.close()


async def test_a_screen_is_shown_no_hand_even_when_its_player_sits_down(site):
    ada = guest(site)
    code = post(site, "tables", ada, seats=2, seated=False, turn_seconds=0)["code"]
    screen = await Socket.seated(site, code, ada, query="?screen=1")
    post(site, f"tables/{code}/join", ada)
    post(site, f"tables/{code}/start", ada, fill="easy")
    await screen.until(lambda view: view["round"] == 1 and view["watchers"] == 1)
    assert not screen.view["seats"][0]["online"]
    assert all((view["you"], view["hand"]) == (None, []) for view in screen.views)
    await screen.connection.close()
